//! Plaintext (`.cells`): `!` comments, then a line of `.` and `O` for each row.
//!
//! This reader takes only files that keep to the format, and takes them at any size. The grid reader in `freeform`
//! takes those with a title, an indent or other symbols.

use std::io::{self, Write};

use crate::formats::reading::lines::{Text, is_blank};
use crate::formats::reading::metadata::{Metadata, SECOND_PATTERN, is_bare_rule};
use crate::formats::{Format, Opened, Pattern, ReadError};
use crate::life::{Cell, Rect, SnapshotBuilder};

/// Whether the text has a row, and nothing but rows and `!` comments. Blank lines between rows need a comment above
/// them: in a file that may not be plaintext, they may part two boards.
pub fn is_plaintext(text: Text) -> bool {
    let (mut has_comment, mut has_row, mut is_after_blank) = (false, false, false);
    for line in text.lines() {
        if line.text.is_empty() {
            is_after_blank = has_row;
        } else if line.text.contains('!')
            && line.text.contains('.')
            && line.text.bytes().all(|byte| byte == b'.' || byte == b'!')
            && !has_comment
        {
            // This is a grid whose live cells are `!`.
            return false;
        } else if line.text.starts_with('!') {
            has_comment = true;
        } else {
            let row = if has_comment { split_comment(line.text).0 } else { line.text };
            let is_indented = line.raw.starts_with(is_blank);
            if is_indented || is_after_blank && !has_comment || !row.bytes().all(|byte| byte == b'.' || byte == b'O') {
                return false;
            }
            has_row = true;
        }
    }
    has_row
}

/// A line's row and its comment. Joining a file that has no final line break to another puts both on one line.
fn split_comment(line: &str) -> (&str, &str) {
    line.split_at(line.find('!').unwrap_or(line.len()))
}

pub fn read(text: Text, metadata: Metadata) -> Result<Opened, ReadError> {
    read_rows(text, metadata, Some(Format::Cells), |row, number, start, cells| {
        read_row(number, row.chars(), start, cells)
    })
}

/// Reads `!` comments and the rows below them, up to the next pattern's comments. A blank line is an empty row.
/// `read_row` gets a row, its line's number and its first cell, and returns its width.
pub fn read_rows(
    text: Text,
    mut metadata: Metadata,
    format: Option<Format>,
    read_row: impl Fn(&str, usize, Cell, &mut SnapshotBuilder) -> Result<u64, ReadError>,
) -> Result<Opened, ReadError> {
    let (mut cells, mut size) = (metadata.builder(), (0, 0));
    let mut first_row = None;
    let mut lines = text.filled_lines();
    while let Some(line) = lines.next() {
        let (row, comment) = split_comment(line.text);
        if !row.is_empty() {
            let y = line.number - *first_row.get_or_insert(line.number);
            let width = read_row(row, line.number, Cell::new(0, y as i64), &mut cells)?;
            size = (size.0.max(width), y as u64 + 1);
        }
        if !comment.is_empty() && first_row.is_some() {
            if lines.clone().any(|line| !line.text.starts_with('!')) {
                metadata.note_loss(SECOND_PATTERN);
            } else {
                let comments = std::iter::once(line.with_text(comment)).filter(|_| comment != "!").chain(lines);
                comments.into_iter().try_for_each(|line| metadata.add_line(line))?;
            }
            break;
        } else if !comment.is_empty() {
            metadata.add_line(line)?;
        }
    }
    let cells = cells.finish();
    // The writer draws only the box round the live cells.
    if cells.bounds().map_or((1, 1), |bounds| (bounds.width, bounds.height)) != size || format.is_none() {
        metadata.mark_lossy();
    }
    metadata.finish_box(cells, size, format)
}

pub fn is_live(c: char) -> bool {
    matches!(c, 'O' | 'o' | '*' | 'X' | 'x')
}

/// Whether most of the line's characters are cells, so that it is a row, perhaps with a slip, and not a title.
pub fn is_row(line: &str) -> bool {
    let (mut cells, mut others) = (0_usize, 0_usize);
    for c in line.chars().filter(|&c| !is_blank(c)) {
        *if is_live(c) || matches!(c, '.' | '…') { &mut cells } else { &mut others } += 1;
    }
    cells > others && !line.starts_with(['!', '#'])
}

/// Adds a row, in which blanks are dead cells, and returns its width.
pub fn read_row(
    number: usize,
    row: impl Iterator<Item = char>,
    start: Cell,
    cells: &mut SnapshotBuilder,
) -> Result<u64, ReadError> {
    let (mut cursor, mut word, mut filled) = (start, 0, 0);
    let mut add = |cursor, word| match word {
        0 => Ok(()),
        _ => cells.bits(cursor, word).map_err(|limit| ReadError::at(number, limit)),
    };
    // Word processors turn three dots into one character.
    for c in row.flat_map(|c| if c == '…' { std::iter::repeat_n('.', 3) } else { std::iter::repeat_n(c, 1) }) {
        if !is_live(c) && !matches!(c, '.' | ' ' | '\u{a0}') {
            return Err(ReadError::at(
                number,
                format!("{c:?} is neither a dead cell (.) nor a live one (O, o, * or X)"),
            ));
        }
        word |= u64::from(is_live(c)) << filled;
        filled += 1;
        if filled == 64 {
            add(cursor, word)?;
            (cursor, word, filled) = (cursor.offset(filled, 0), 0, 0);
        }
    }
    add(cursor, word)?;
    Ok(cursor.offset(filled, 0).x.abs_diff(start.x))
}

pub fn write(pattern: &Pattern, out: &mut impl Write) -> io::Result<()> {
    pattern.about.write(["!Name:", "!Author:", "!"], out)?;
    // Without this line, a comment that only mentions a rule would be read as the pattern's rule.
    let mentions_a_rule = pattern.about.comments.iter().flat_map(|text| text.split(['\r', '\n'])).any(is_bare_rule);
    if !pattern.has_usual_rule() || mentions_a_rule {
        writeln!(out, "!Rule: {}", pattern.rule_text())?;
    }
    let bounds = pattern.cells.bounds().unwrap_or(Rect::new(0, 0, 1, 1));
    write_rows(pattern.cells.runs(), bounds, [b'.', b'O'], out)
}

/// Draws `area` with these dead and live characters. The runs must lie inside it, in reading order.
pub fn write_rows(
    runs: impl Iterator<Item = (Cell, u64)>,
    area: Rect,
    [dead, live]: [u8; 2],
    out: &mut impl Write,
) -> io::Result<()> {
    let (dead, live) = ([dead; 256], [live; 256]);
    let mut runs = runs.peekable();
    for y in area.y..=area.bottom() {
        let mut column = 0;
        while let Some((start, length)) = runs.next_if(|(start, _)| start.y == y) {
            write_copies(&dead, start.x.abs_diff(area.x) - column, out)?;
            write_copies(&live, length, out)?;
            column = start.x.abs_diff(area.x) + length;
        }
        write_copies(&dead, area.width - column, out)?;
        out.write_all(b"\n")?;
    }
    Ok(())
}

/// Writes `count` bytes, taking them from `copies` as often as needed.
fn write_copies(copies: &[u8], mut count: u64, out: &mut impl Write) -> io::Result<()> {
    while count > 0 {
        let piece = count.min(copies.len() as u64);
        out.write_all(&copies[..piece as usize])?;
        count -= piece;
    }
    Ok(())
}
