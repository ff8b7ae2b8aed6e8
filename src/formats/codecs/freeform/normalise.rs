//! Rewrites a text so that each cell of a drawn board is one character. Every line keeps its number, except below
//! a line that holds several rows.

use rustc_hash::FxHashSet;

use crate::formats::ReadError;
use crate::formats::codecs::plaintext::is_live;
use crate::formats::reading::lines::Text;

const ESCAPE: char = '\x1b';
const UNKNOWN: char = char::REPLACEMENT_CHARACTER;

/// The text with `\n` after each line.
pub(super) fn normalise(text: Text) -> Result<String, ReadError> {
    let mut lines = Vec::new();
    for line in text.lines() {
        let plain = without_terminal_codes(line.raw).ok_or_else(|| {
            ReadError::at(line.number, "this has a terminal's colour codes; print the board without colours")
        })?;
        lines.push(without_boxes(with_plain_characters(&plain)));
    }
    split_single_line(&mut lines);
    restore_ellipses(&mut lines);
    narrow_bracket_cells(&mut lines);
    narrow_spaces_beside_emoji(&mut lines);
    split_half_blocks(&mut lines);
    Ok(lines.into_iter().flat_map(|line| [line, "\n".into()]).collect())
}

/// The line without the codes that clear a terminal or move its cursor. Returns `None` if it has a colour code, since
/// the colour may be what tells live cells from dead.
fn without_terminal_codes(line: &str) -> Option<String> {
    let mut parts = line.split(ESCAPE);
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let code_and_rest = part.trim_start_matches(|c: char| c.is_ascii_digit() || "[;?".contains(c));
        let mut rest = code_and_rest.chars();
        if rest.next() == Some('m') {
            return None;
        }
        plain.push_str(rest.as_str());
    }
    Some(plain)
}

/// Undoes what word processors and web pages do to dots, spaces and quotes, and drops invisible characters.
fn with_plain_characters(line: &str) -> String {
    let mut plain = String::with_capacity(line.len());
    for c in line.chars() {
        match c {
            '…' => plain.push_str("..."),
            '“' | '”' => plain.push('"'),
            '‘' | '’' => plain.push('\''),
            '\u{feff}' | '\u{200b}' | '\u{ad}' | '\u{fe0e}' | '\u{fe0f}' | '\x0c' => {}
            _ if c.is_whitespace() && c != '\t' => plain.push(' '),
            _ => plain.push(c),
        }
    }
    plain
}

/// Turns `[ ][X][ ]` into `| |X| |`.
fn without_boxes(line: String) -> String {
    let boxes = line.trim().strip_suffix(']').into_iter().flat_map(|boxes| boxes.split(']'));
    let cells: Option<Vec<&str>> =
        boxes.map(|part| part.trim_start().strip_prefix('[').filter(|cell| cell.chars().count() == 1)).collect();
    match cells {
        Some(cells) if cells.len() > 1 => format!("|{}|", cells.join("|")),
        _ => line,
    }
}

/// Makes a line of each row of a board that is written on one, as in `.O./..O/OOO`.
fn split_single_line(lines: &mut [String]) {
    let mut filled = lines.iter_mut().filter(|line| !line.trim().is_empty());
    let (Some(line), None) = (filled.next(), filled.next()) else { return };
    let Some(separator) = line.trim().chars().find(|&c| "/;,| ".contains(c)) else { return };
    let rows = || line.trim().split(separator);
    let width = rows().next().map_or(0, |row| row.chars().count());
    let symbols: FxHashSet<char> = rows().flat_map(str::chars).collect();
    let is_list_of_numbers =
        separator != '/' && rows().all(|row| row.replace('.', "").parse::<u8>().is_ok_and(|_| row.contains('.')));
    if width >= 3
        && symbols.len() == 2
        && rows().count() >= 3
        && rows().all(|row| row.chars().count() == width)
        && !is_list_of_numbers
    {
        *line = line.trim().replace(separator, "\n");
    }
}

/// In Windows-1252, a row of `.` and `O` may hold an ellipsis or a no-break space. Both arrive as [`UNKNOWN`]. It is
/// the space if it indents every row or stands between all cells, and otherwise the ellipsis.
fn restore_ellipses(lines: &mut [String]) {
    let is_row =
        |line: &str| !line.trim().is_empty() && line.trim().chars().all(|c| c == '.' || c == UNKNOWN || is_live(c));
    let mut rows: Vec<&mut String> = lines.iter_mut().filter(|line| is_row(line)).collect();
    if !rows.iter().any(|row| row.contains('.')) || !rows.iter().any(|row| row.contains(is_live)) {
        return;
    }
    let is_spaced = |row: &str| row.trim().chars().skip(1).step_by(2).all(|c| c == UNKNOWN);
    let is_space = rows.iter().all(|row| row.starts_with(UNKNOWN)) || rows.iter().all(|row| is_spaced(row));
    rows.iter_mut().for_each(|row| **row = row.replace(UNKNOWN, if is_space { " " } else { "..." }));
}

/// Makes one character of each cell of a board that draws a live cell as `[]` and a dead one two characters wide.
fn narrow_bracket_cells(lines: &mut [String]) {
    let is_row = |line: &str| line.replace("[]", "").chars().all(|c| " ._-".contains(c));
    if lines
        .iter()
        .filter(|line| line.contains("[]") && is_row(line))
        .map(|line| line.matches("[]").count())
        .sum::<usize>()
        < 3
    {
        return;
    }
    for line in lines.iter_mut().filter(|line| is_row(line)) {
        let wide = line.replace("[]", "██");
        let characters: Vec<char> = wide.chars().collect();
        *line = characters.chunks(2).map(|cell| cell.iter().copied().find(|&c| c != ' ').unwrap_or(' ')).collect();
    }
}

/// An emoji is two spaces wide, so a board of emoji and spaces has two spaces for each dead cell.
fn narrow_spaces_beside_emoji(lines: &mut [String]) {
    let is_emoji = |c: char| c >= '\u{1f000}' || "⬛⬜⚪⚫⭐❌✅".contains(c);
    let is_row = |line: &str| line.contains(is_emoji) && line.chars().all(|c| c == ' ' || is_emoji(c));
    if lines.iter().filter(|line| is_row(line)).all(|row| !row.trim_end().replace("  ", "").contains(' ')) {
        lines.iter_mut().filter(|line| is_row(line)).for_each(|row| *row = row.replace("  ", " "));
    }
}

/// Makes two rows of each line of a board that is drawn with upper and lower half blocks.
fn split_half_blocks(lines: &mut [String]) {
    let is_row = |line: &str| line.chars().all(|c| " ▀▄█".contains(c));
    let is_used = |block: &char| lines.iter().any(|line| line.contains(*block) && is_row(line));
    if ['▀', '▄', '█'].into_iter().filter(is_used).count() < 2 {
        return;
    }
    for line in lines.iter_mut().filter(|line| is_row(line)) {
        let half =
            |block: char| line.chars().map(|c| if c == '█' || c == block { '█' } else { ' ' }).collect::<String>();
        *line = format!("{}\n{}", half('▀').trim_end(), half('▄').trim_end());
    }
}
