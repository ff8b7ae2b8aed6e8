//! Life 1.05: pictures in `.` and `*`, each placed by a `#P x y` line.

use std::collections::BTreeMap;
use std::io::{self, Write};

use crate::formats::codecs::plaintext;
use crate::formats::error::quoted;
use crate::formats::reading::lines::{self, Text};
use crate::formats::reading::metadata::{Metadata, SECOND_PATTERN};
use crate::formats::reading::stray_lines::StrayLines;
use crate::formats::{Format, Opened, Pattern, ReadError};
use crate::life::{BLOCK_SIDE, Cell, Rect};

/// The side of the blocks that are written. The format allows 80, but a snapshot's own blocks can be measured at once.
const BLOCK: u64 = BLOCK_SIDE as u64;

pub fn read(text: Text, mut metadata: Metadata) -> Result<Opened, ReadError> {
    let (mut cells, mut cursor) = (metadata.builder(), Cell::default());
    let mut strays = StrayLines::new("a row of . and *");
    for line in text.filled_lines() {
        if strays.is_second_header(line) {
            metadata.note_loss(SECOND_PATTERN);
            break;
        }
        let place = line.text.strip_prefix("#P").filter(|rest| !rest.starts_with(char::is_alphabetic));
        if let Some(place) = place {
            let fault = || ReadError::at(line.number, format!("{} is not #P and two numbers", quoted(line.text)));
            cursor = if place.is_empty() { Cell::default() } else { lines::pair(place).ok_or_else(fault)? };
        } else if plaintext::is_row(line.text) {
            strays.before_cells()?;
            plaintext::read_row(line.number, line.text.chars(), cursor, &mut cells)?;
            cursor = cursor.offset(0, 1);
        } else {
            strays.add(line, &mut metadata)?;
        }
    }
    strays.finish(&mut metadata);
    metadata.finish(cells.finish(), Some(Format::Life105))
}

pub fn write(pattern: &Pattern, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "#Life 1.05")?;
    pattern.about.write(["#D Name:", "#D Author:", "#D"], out)?;
    if pattern.has_usual_rule() {
        writeln!(out, "#N")?;
    } else {
        writeln!(out, "#R {}", pattern.rule_text())?;
    }
    let Some(bounds) = pattern.cells.bounds() else { return Ok(()) };
    let band_of = |cell: Cell| cell.y.abs_diff(bounds.y) / BLOCK;
    let mut runs = pattern.cells.runs().peekable();
    while let Some(band) = runs.peek().map(|&(start, _)| band_of(start)) {
        let mut blocks = BTreeMap::<u64, Vec<(Cell, u64)>>::new();
        while let Some((mut start, mut length)) = runs.next_if(|&(start, _)| band_of(start) == band) {
            while length > 0 {
                let column = start.x.abs_diff(bounds.x);
                let piece = length.min(BLOCK - column % BLOCK);
                blocks.entry(column / BLOCK).or_default().push((start, piece));
                (start, length) = (start.offset(piece as i64, 0), length - piece);
            }
        }
        blocks.into_values().try_for_each(|block| write_block(block, out))?;
    }
    Ok(())
}

fn write_block(runs: Vec<(Cell, u64)>, out: &mut impl Write) -> io::Result<()> {
    let ends = runs.iter().flat_map(|&(start, length)| [start, start.offset(length as i64 - 1, 0)]);
    let Some(area) = Rect::around(ends) else { return Ok(()) };
    writeln!(out, "#P {} {}", area.x, area.y)?;
    plaintext::write_rows(runs.into_iter(), area, [b'.', b'*'], out)
}
