//! Plaintext (`.cells`): `!` comments, then a picture with a line for each row.

use std::io::{self, Read, Write};

use crate::formats::reading::lines::{Line, Text, is_blank};
use crate::formats::reading::metadata::Metadata;
use crate::formats::reading::stray_lines::StrayLines;
use crate::formats::{Format, Opened, Pattern, ReadError};
use crate::life::{Cell, Rect, SnapshotBuilder};

fn is_live(c: char) -> bool {
    matches!(c, 'O' | 'o' | '*' | 'X' | 'x')
}

/// Whether the line is a row of a picture, and not a title or a remark. A slip in it is for the reader to point out.
pub fn is_row(line: &str) -> bool {
    let (mut cells, mut others) = (0_usize, 0_usize);
    for c in line.chars().filter(|&c| !is_blank(c)) {
        *if is_live(c) || matches!(c, '.' | '…') { &mut cells } else { &mut others } += 1;
    }
    cells > others && !line.starts_with(['!', '#'])
}

/// Adds a row of a picture, in which blanks are dead cells, and returns its width.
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

pub fn read(text: Text, mut metadata: Metadata) -> Result<Opened, ReadError> {
    let layout = Layout::of(text.filled_lines().filter(|line| is_row(line.text)));
    let (mut cells, mut size) = (metadata.builder(), (0, 0));
    let mut strays = StrayLines::new("a row of . and O");
    // The next row, once the picture has begun.
    let mut y = None;
    for line in text.lines() {
        if line.text.is_empty() {
            y = y.map(|y| y + 1);
        } else if is_row(line.text) {
            strays.before_cells()?;
            let row = y.unwrap_or(0);
            let width = read_row(line.number, layout.cells(line)?, Cell::new(0, row), &mut cells)?;
            (y, size) = (Some(row + 1), (size.0.max(width), row as u64 + 1));
        } else {
            strays.add(line, &mut metadata)?;
        }
    }
    strays.finish(&mut metadata);
    metadata.finish_box(cells.finish(), size, Some(Format::Cells))
}

/// What the spaces in a picture mean.
#[derive(Clone, Copy)]
enum Layout {
    /// Dead cells are dots, so spaces only indent.
    Dots,
    /// The same, with a space after every cell.
    SpacedDots,
    /// Dead cells are spaces, after an indent that all rows share.
    Spaces { indent: usize },
}

impl Layout {
    fn of<'a>(mut rows: impl Iterator<Item = Line<'a>> + Clone) -> Self {
        if !rows.clone().any(|row| row.text.contains(['.', '…'])) {
            let indents = rows.map(|row| row.raw.chars().take_while(|&c| is_blank(c)).count());
            Self::Spaces { indent: indents.min().unwrap_or(0) }
        } else if rows.all(|row| row.text.chars().skip(1).step_by(2).all(is_blank)) {
            Self::SpacedDots
        } else {
            Self::Dots
        }
    }

    fn cells(self, line: Line<'_>) -> Result<impl Iterator<Item = char>, ReadError> {
        let (text, indent, step) = match self {
            Self::Dots if line.text.contains(is_blank) => {
                return Err(ReadError::at(
                    line.number,
                    "this picture has both dots and spaces for dead cells; use dots",
                ));
            }
            Self::Dots => (line.text, 0, 1),
            Self::SpacedDots => (line.text, 0, 2),
            Self::Spaces { indent } => (line.raw.trim_end_matches(is_blank), indent, 1),
        };
        Ok(text.chars().skip(indent).step_by(step))
    }
}

pub fn write(pattern: &Pattern, out: &mut impl Write) -> io::Result<()> {
    pattern.about.write(["!Name:", "!Author:", "!"], out)?;
    if !pattern.has_usual_rule() {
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
    let (mut runs, mut row) = (runs.peekable(), Vec::new());
    for y in area.y..=area.bottom() {
        row.clear();
        io::repeat(dead).take(area.width).read_to_end(&mut row)?;
        while let Some((start, length)) = runs.next_if(|(start, _)| start.y == y) {
            row[start.x.abs_diff(area.x) as usize..][..length as usize].fill(live);
        }
        row.push(b'\n');
        out.write_all(&row)?;
    }
    Ok(())
}
