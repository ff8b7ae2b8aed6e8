//! Reads an apgcode, the name that Catagolue gives an object: `xs4_33` is the block.
//!
//! After the underscore come strips five cells high, parted by `z`. Each character from `0` to `v` is a column of a
//! strip, with the top cell in its lowest bit. `w` and `x` stand for two and three empty columns, and `y` with one more
//! character for 4 to 39.

use crate::formats::error::quoted;
use crate::formats::reading::lines::Text;
use crate::formats::reading::metadata::Metadata;
use crate::formats::{Opened, ReadError};
use crate::life::{Cell, Snapshot, SnapshotBuilder};

const STRIP: i64 = 5;

/// Whether the text starts as an apgcode does, with or without cells in it.
pub fn is_apgcode(text: &str) -> bool {
    let Some((prefix, _)) = text.split_once('_') else { return false };
    let kind = prefix.trim_end_matches(|c: char| c.is_ascii_digit());
    let is = |name: &str| kind.eq_ignore_ascii_case(name);
    let is_numbered = kind.len() < prefix.len() && ["xs", "xp", "xq", "yl"].into_iter().any(is);
    (is_numbered || is("zz") || is("ov")) && !text.contains([' ', '.'])
}

pub fn read(text: Text, mut metadata: Metadata) -> Result<Opened, ReadError> {
    let mut found = None;
    for line in text.filled_lines() {
        if !is_apgcode(line.text) {
            metadata.add_line(line)?;
        } else if found.is_some() {
            metadata.note_loss("there is more than one apgcode here, and only the first was read");
        } else {
            // Catagolue's addresses have the rule after the code: xq4_153/b3s23.
            let (code, rule) = line.text.split_once('/').unwrap_or((line.text, ""));
            if !rule.is_empty() {
                metadata.set_rule(line.number, rule);
            }
            let cells = decode(&code.to_ascii_lowercase(), metadata.builder());
            found =
                Some(cells.map_err(|cause| ReadError::at(line.number, format!("apgcode {} {cause}", quoted(code))))?);
        }
    }
    let cells = found.unwrap_or_default();
    let size = cells.bounds().map_or((0, 0), |bounds| (bounds.right() as u64 + 1, bounds.bottom() as u64 + 1));
    metadata.finish_box(cells, size, None)
}

fn decode(code: &str, mut cells: SnapshotBuilder) -> Result<Snapshot, String> {
    let parts = code.split_once('_').filter(|_| code.starts_with('x'));
    let (prefix, body) = parts.ok_or("names a kind of growth or a size, and does not hold the cells")?;
    let mut cursor = Cell::default();
    let mut symbols = body.chars().map(|c| c.to_digit(36).ok_or_else(|| format!("cannot have {c:?} in it")));
    while let Some(symbol) = symbols.next().transpose()? {
        let columns = match char::from_digit(symbol, 36) {
            Some('w') => 2,
            Some('x') => 3,
            Some('y') => 4 + symbols.next().ok_or("is cut off after its last y")??,
            Some('z') => {
                cursor = Cell::new(0, cursor.y + STRIP);
                0
            }
            _ => {
                for row in (0..STRIP).filter(|row| symbol >> row & 1 == 1) {
                    cells.run(cursor.offset(0, row), 1).map_err(|limit| format!("is too large: {limit}"))?;
                }
                1
            }
        };
        cursor.x += i64::from(columns);
    }
    let cells = cells.finish();
    match prefix.strip_prefix("xs") {
        Some(promised) if promised.parse() != Ok(cells.population()) => {
            Err(format!("holds {} cells, not the number after its xs", cells.population()))
        }
        None if cells.is_empty() => Err("holds no cells".into()),
        _ => Ok(cells),
    }
}
