//! Life 1.06: a line with `x y` for each live cell.

use std::io::{self, Write};

use crate::formats::error::quoted;
use crate::formats::reading::lines::{Text, pair};
use crate::formats::reading::metadata::{Metadata, SECOND_PATTERN};
use crate::formats::reading::stray_lines::StrayLines;
use crate::formats::{Format, Opened, Pattern, ReadError};
use crate::life::{Cell, Rect};

/// Whether the line has numbers and no words, so that it is meant as a cell even if it is not a pair.
fn is_numeric(line: &str) -> bool {
    line.contains(|c: char| c.is_ascii_digit()) && !line.contains(char::is_alphabetic) && !line.starts_with(['#', '!'])
}

pub fn read(text: Text, mut metadata: Metadata) -> Result<Opened, ReadError> {
    const EXPECTED: &str = "two whole numbers within ±2^62, x and y";
    let (mut cells, mut strays) = (metadata.builder(), StrayLines::new(EXPECTED));
    for line in text.filled_lines() {
        if strays.is_second_header(line) {
            metadata.note_loss(SECOND_PATTERN);
            break;
        }
        if let Some(cell) = pair(line.text) {
            strays.before_cells()?;
            cells.run(cell, 1).map_err(|limit| ReadError::at(line.number, limit))?;
        } else if is_numeric(line.text) {
            return Err(ReadError::at(line.number, format!("{} is not {EXPECTED}", quoted(line.text))));
        } else {
            strays.add(line, &mut metadata)?;
        }
    }
    strays.finish(&mut metadata);
    metadata.finish(cells.finish(), Some(Format::Life106))
}

pub fn write(pattern: &Pattern, out: &mut impl Write) -> io::Result<()> {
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
