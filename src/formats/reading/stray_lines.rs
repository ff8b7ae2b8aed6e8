//! Lines that hold no cells, in the formats that have no mark for where their cells end.
//!
//! Unmarked text above the cells is a title, and below them a remark. Between them it is a damaged line of cells, and
//! to skip it would give another pattern.

use crate::formats::ReadError;
use crate::formats::error::quoted;
use crate::formats::reading::lines::{Line, strip_start};
use crate::formats::reading::metadata::Metadata;

pub struct StrayLines {
    /// What a line of cells looks like, for messages.
    expected: &'static str,
    has_cells: bool,
    /// The error to give if more cells follow the first unmarked line below the cells.
    first_stray: Option<ReadError>,
}

impl StrayLines {
    pub fn new(expected: &'static str) -> Self {
        Self { expected, has_cells: false, first_stray: None }
    }

    pub fn add(&mut self, line: Line, metadata: &mut Metadata) -> Result<(), ReadError> {
        if !self.has_cells || line.text.starts_with(['#', '!']) {
            return metadata.add_line(line);
        }
        let error = || ReadError::at(line.number, format!("{} is not {}", quoted(line.text), self.expected));
        self.first_stray = self.first_stray.take().or_else(|| Some(error()));
        metadata.mark_lossy();
        metadata.comment(line.text);
        Ok(())
    }

    /// Whether the line is the header of a second file, joined to the end of this one.
    pub fn is_second_header(&self, line: Line) -> bool {
        self.has_cells && strip_start(line.text, "#Life 1.0").is_some()
    }

    /// Call this at each line of cells. It fails if an unmarked line stands between this one and earlier cells.
    pub fn before_cells(&mut self) -> Result<(), ReadError> {
        self.has_cells = true;
        self.first_stray.take().map_or(Ok(()), Err)
    }

    pub fn finish(self, metadata: &mut Metadata) {
        if let Some(error) = self.first_stray {
            metadata.note(format!("{error}, and was taken for a comment"));
        }
    }
}
