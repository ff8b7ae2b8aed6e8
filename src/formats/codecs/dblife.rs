//! dblife: plaintext in which a count may stand before a cell, so that `2.O` is `..O`.
//!
//! RLE that was typed with a line for each row, in place of `$`, reads the same way.

use crate::formats::codecs::plaintext;
use crate::formats::reading::lines::{Line, Text, is_comment};
use crate::formats::reading::metadata::Metadata;
use crate::formats::reading::stray_lines::StrayLines;
use crate::formats::{Opened, ReadError};
use crate::life::{Cell, Limit, SnapshotBuilder};

const DEAD: [char; 2] = ['.', 'b'];
const LIVE: [char; 3] = ['O', 'o', '*'];
/// With more unmarked lines than this, a line such as `2o` is taken for a word of the text.
const MOST_OTHER_LINES: usize = 4;

/// The runs of a row: a length, and whether its cells are alive. An item is `None` where the row has something else.
fn runs(row: &str) -> impl Iterator<Item = Option<(u64, bool)>> {
    row.split_inclusive(|c: char| !c.is_ascii_digit()).map(|run| {
        let count = run.strip_suffix(DEAD).or_else(|| run.strip_suffix(LIVE))?;
        // No writer gives a count of 0 or 1. Those digits are the cells of some other grid.
        let length = match count {
            "" => 1,
            _ if count == "1" || count.starts_with('0') => return None,
            _ => count.parse().unwrap_or(u64::MAX),
        };
        Some((length, run.ends_with(LIVE)))
    })
}

fn is_row(line: &Line) -> bool {
    let row = line.text.strip_suffix('!').unwrap_or(line.text);
    !row.is_empty() && runs(row).all(|run| run.is_some())
}

/// Whether the text has rows with a live cell, and with a count or a final `!`, and little else.
pub fn is_dblife(text: Text) -> bool {
    let (mut has_count, mut has_live_cell, mut other_lines) = (false, false, 0);
    for line in text.filled_lines().filter(|line| !is_comment(line.text)) {
        let is_cell = |c: char| DEAD.contains(&c) || LIVE.contains(&c);
        if is_row(&line) {
            has_count |=
                line.text.contains(|c: char| c.is_ascii_digit()) || line.text.ends_with('!') && other_lines == 0;
            has_live_cell |= line.text.contains(LIVE);
        } else if other_lines == MOST_OTHER_LINES
            || line.text.contains(is_cell) && line.text.chars().all(|c| is_cell(c) || c.is_ascii_digit())
        {
            return false;
        } else {
            other_lines += 1;
        }
    }
    has_count && has_live_cell
}

pub fn read(text: Text, mut metadata: Metadata) -> Result<Opened, ReadError> {
    let mut rows = text.filled_lines().filter(is_row);
    let (first, last) = (rows.next(), rows.last());
    let (Some(first), Some(last)) = (first, last.or(first)) else { return Err(ReadError::new("it holds no rows")) };
    let mut strays = StrayLines::new("a row of counts, . and O");
    for line in text.filled_lines() {
        if is_row(&line) {
            strays.before_cells()?;
        } else if !(first.number..last.number).contains(&line.number) || !line.text.starts_with('!') {
            strays.add(line, &mut metadata)?;
        }
    }
    strays.finish(&mut metadata);
    let body = first.from(first.raw);
    let body = Text { text: &body.text[..body.text.len() - last.after().text.len()], ..body };
    plaintext::read_rows(body, metadata, None, read_row)
}

fn read_row(row: &str, number: usize, start: Cell, cells: &mut SnapshotBuilder) -> Result<u64, ReadError> {
    let mut width = 0_u64;
    for run in runs(row) {
        let (length, is_alive) = run.ok_or_else(|| ReadError::at(number, "a comment among the rows starts with !"))?;
        let x = i64::try_from(width).map_err(|_| ReadError::at(number, Limit::Coordinates))?;
        if is_alive {
            cells.run(start.offset(x, 0), length).map_err(|limit| ReadError::at(number, limit))?;
        }
        width = width.saturating_add(length);
    }
    Ok(width)
}
