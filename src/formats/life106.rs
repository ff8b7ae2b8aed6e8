//! Life 1.06: a line with `x y` for each live cell.

use std::io::{self, Write};

use super::asides::Asides;
use super::draft::Draft;
use super::error::quoted;
use super::lines::{Text, pair, strip_start};
use super::{Format, Opened, Pattern, ReadError};
use crate::life::{Cell, Rect};

/// Whether the line is meant to name a cell, rightly or not.
fn is_numeric(line: &str) -> bool {
    line.contains(|c: char| c.is_ascii_digit()) && !line.contains(char::is_alphabetic) && !line.starts_with(['#', '!'])
}

pub(super) fn read(text: Text, mut draft: Draft) -> Result<Opened, ReadError> {
    const EXPECTED: &str = "two whole numbers within ±2^62, x and y";
    let (mut cells, mut asides, mut is_declared) = (draft.builder(), Asides::new(EXPECTED), false);
    for line in text.filled_lines() {
        if let Some(cell) = pair(line.text) {
            asides.before_cells()?;
            cells.run(cell, 1).map_err(|limit| ReadError::at(line.number, limit))?;
        } else if is_declared && is_numeric(line.text) {
            return Err(ReadError::at(line.number, format!("{} is not {EXPECTED}", quoted(line.text))));
        } else {
            is_declared |= strip_start(line.text, "#Life").is_some();
            asides.add(line, &mut draft)?;
        }
    }
    asides.finish(&mut draft);
    if !is_declared {
        draft.note("there is no header, so each line was read as in Life 1.06: x (the column), then y (the row)");
    }
    draft.finish(cells.finish(), Some(Format::Life106))
}

pub(super) fn write(pattern: &Pattern, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "#Life 1.06")?;
    // The format has no rule of its own, but Golly reads this line, and without it the pattern would run as Life.
    if !pattern.has_usual_rule() {
        writeln!(out, "#R {}", pattern.rule_text())?;
    }
    for (start, length) in pattern.cells.runs() {
        Rect::new(start.x, start.y, length, 1).cells().try_for_each(|Cell { x, y }| writeln!(out, "{x} {y}"))?;
    }
    Ok(())
}
