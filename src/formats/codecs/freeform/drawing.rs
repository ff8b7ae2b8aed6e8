//! What programs print round a board: frames, rules, row and column numbers, and size lines.

use super::Row;
use crate::formats::reading::lines::Text;

const BARS: [char; 4] = ['|', '│', '║', '┃'];

/// The lines of the text, without row numbers and frames. Rules between the rows of a table are left out.
pub(super) fn rows(text: Text<'_>) -> Vec<Row<'_>> {
    let mut rows: Vec<Row> = text.lines().map(|line| Row { line: line.number, text: line.raw }).collect();
    strip_quote_marks(&mut rows);
    strip_row_numbers(&mut rows);
    strip_bars(&mut rows);
    strip_plain_frames(&mut rows);
    rows
}

/// Removes the `> ` of a quoted mail, the `// ` of a comment or the `- ` of a list from rows that have no other space.
fn strip_quote_marks(rows: &mut [Row]) {
    for (mark, character) in [("> ", '>'), ("// ", '/'), ("- ", '-')] {
        let is_quoted = |row: &Row| {
            row.text.trim().strip_prefix(mark).is_some_and(|rest| rest.len() >= 3 && !rest.contains([' ', character]))
        };
        for stretch in rows.chunk_by_mut(|a, b| is_quoted(a) && is_quoted(b)).filter(|stretch| stretch.len() >= 3) {
            stretch.iter_mut().for_each(|row| row.text = &row.text.trim()[mark.len()..]);
        }
    }
}

/// The number that starts a line, as in `7 `, `7|` or `Row 7:`, and where the cells start after it.
fn row_number(line: &str) -> Option<(u64, usize)> {
    let start = line.trim_start().trim_start_matches(BARS).trim_start();
    let start = ["Row", "row", "R", "r"].iter().find_map(|word| start.strip_prefix(word)).unwrap_or(start).trim_start();
    let rest = start.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = start[..start.len() - rest.len()].parse().ok()?;
    let is_framed = line.trim_end().ends_with(BARS);
    let cells = match rest.trim_start_matches(' ').strip_prefix([':', ',', ';', ')', '\t', '|', '│', '║', '┃']) {
        Some(_) if is_framed && rest.trim_start().starts_with(BARS) => rest.trim_start(),
        Some(cells) => cells,
        None if rest.is_empty() || rest.starts_with(' ') => rest,
        None => return None,
    };
    Some((number, line.len() - cells.len()))
}

/// Removes the numbers from each stretch of three or more lines that count up from 0 or 1.
fn strip_row_numbers(rows: &mut [Row]) {
    let mut numbered: Vec<&mut Row> = rows.iter_mut().filter(|row| !is_rule(row.text)).collect();
    let follows = |above: &&mut Row, below: &&mut Row| {
        row_number(above.text)
            .zip(row_number(below.text))
            .is_some_and(|(above, below)| above.0.checked_add(1) == Some(below.0))
    };
    for stretch in numbered.chunk_by_mut(follows).filter(|stretch| stretch.len() >= 3) {
        // A line of column numbers may count as the row before the first.
        let stretch = if is_column_header(stretch[0].text) { &mut stretch[1..] } else { stretch };
        if row_number(stretch[0].text).is_none_or(|(first, _)| first > 1) {
            continue;
        }
        let end = |row: &Row| row_number(row.text).map_or(0, |(_, end)| end);
        let widest = stretch.iter().map(|row| end(row)).max().unwrap_or(0);
        for row in stretch {
            // Where spaces pad the shorter numbers, they go too, so that the columns stay in line.
            let is_padded = row.text[..end(row)].ends_with(|c: char| c.is_ascii_digit());
            let padding =
                row.text[end(row)..].bytes().take(widest - end(row)).take_while(|&byte| is_padded && byte == b' ');
            row.text = &row.text[end(row) + padding.count()..];
        }
    }
}

/// Removes the bars from lines that have one at each end, and with them the rules of the frame or table.
fn strip_bars(rows: &mut Vec<Row>) {
    fn inside(line: &str) -> Option<&str> {
        line.trim().strip_prefix(BARS)?.strip_suffix(BARS)
    }
    if !rows.iter().any(|row| inside(row.text).is_some()) {
        return;
    }
    // A Markdown rule has bars too, but unlike a row of dead cells it has three dashes between inner bars.
    let is_markdown_rule =
        |line: &str| inside(line).is_some_and(|inside| inside.contains('|') && inside.contains("--"));
    rows.retain(|row| !is_rule(row.text) || inside(row.text).is_some() && !is_markdown_rule(row.text));
    rows.iter_mut().for_each(|row| row.text = inside(row.text).unwrap_or(row.text));
}

/// Removes frames that are drawn in one character, such as `#`, round a board of two others.
fn strip_plain_frames(rows: &mut [Row]) {
    let mut top = 0;
    while top < rows.len() {
        let edge = rows[top].text.trim();
        let mark = edge.chars().next().filter(|&mark| edge.len() > 2 && edge.chars().all(|c| c == mark));
        let inside = |row: &Row<'_>| {
            let line = row.text.trim();
            let inside = line.strip_prefix(mark?)?.strip_suffix(mark?)?;
            (line.chars().count() == edge.chars().count() && !inside.contains(mark?)).then_some(inside.len())
        };
        let bottom = top + 1 + rows[top + 1..].iter().take_while(|row| inside(row).is_some()).count();
        let mut cells =
            rows[top + 1..bottom].iter().flat_map(|row| row.text.trim().chars()).filter(|&c| Some(c) != mark);
        let has_two_symbols = cells.next().is_some_and(|first| cells.any(|c| c != first));
        if let Some(mark) =
            mark.filter(|_| has_two_symbols && rows.get(bottom).is_some_and(|row| row.text.trim() == edge))
        {
            rows[top + 1..bottom].iter_mut().for_each(|row| row.text = row.text.trim().trim_matches(mark));
            (rows[top].text, rows[bottom].text) = ("=====", "=====");
        }
        top = bottom;
    }
}

/// Whether the line is a horizontal rule, such as `+---+` or `╔═══╗`.
pub(super) fn is_rule(line: &str) -> bool {
    let is_stroke = |c: char| "-=_".contains(c) || ('─'..='╿').contains(&c) && !BARS.contains(&c);
    line.contains(is_stroke) && line.chars().all(|c| is_stroke(c) || BARS.contains(&c) || " +:".contains(c))
}

/// Whether the line numbers or letters three or more columns: `0 1 2`, `1234567890` or `A,B,C`.
pub(super) fn is_column_header(line: &str) -> bool {
    let words: Vec<&str> = line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let numbers: Option<Vec<u32>> = words.iter().map(|word| word.parse().ok()).collect();
    let characters: Vec<u32> = words.iter().flat_map(|word| word.chars()).map(u32::from).collect();
    let counts_up = |values: &[u32]| {
        let follows =
            |pair: &[u32]| pair[0].checked_add(1) == Some(pair[1]) || *pair == [u32::from(b'9'), u32::from(b'0')];
        values.len() >= 3 && values.windows(2).all(follows)
    };
    numbers.is_some_and(|numbers| counts_up(&numbers)) || counts_up(&characters)
}

/// The one to three numbers of a line such as `20 30`, `20x30` or `rows: 20`, if it has nothing else.
pub(super) fn size_numbers(line: &str) -> Option<Vec<u64>> {
    const WORDS: [&str; 15] =
        ["x", "y", "w", "h", "n", "m", "by", "size", "rows", "cols", "columns", "width", "height", "grid", "board"];
    let mut words = line.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    if line.contains(['.', '-']) || !words.all(|word| WORDS.iter().any(|known| word.eq_ignore_ascii_case(known))) {
        return None;
    }
    let digits = line.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let numbers =
        digits.take(4).map(|digits| digits.parse().ok().filter(|_| !digits.starts_with('0') && digits.len() <= 5));
    numbers
        .collect::<Option<Vec<u64>>>()
        .filter(|numbers| numbers.len() <= 3 && numbers.iter().any(|&number| number > 1))
}

pub(super) fn is_size_line(line: &str) -> bool {
    size_numbers(line).is_some()
}
