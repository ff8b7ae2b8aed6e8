//! Lines that hold no cells, in the formats that have no mark for where their cells end.
//!
//! Unmarked text above the cells is a title, and below them a remark. Between them it is a damaged line of cells, and
//! to skip it would give another pattern.

use super::ReadError;
use super::draft::Draft;
use super::error::quoted;
use super::lines::Line;

pub(super) struct Asides {
    /// What a line of cells looks like, for messages.
    expected: &'static str,
    has_cells: bool,
    /// The complaint about the first unmarked line after some cells.
    stranger: Option<ReadError>,
}

impl Asides {
    pub fn new(expected: &'static str) -> Self {
        Self { expected, has_cells: false, stranger: None }
    }

    pub fn add(&mut self, line: Line, draft: &mut Draft) -> Result<(), ReadError> {
        if !self.has_cells || line.text.starts_with(['#', '!']) {
            return draft.remark(line);
        }
        let complaint = || ReadError::at(line.number, format!("{} is not {}", quoted(line.text), self.expected));
        self.stranger = self.stranger.take().or_else(|| Some(complaint()));
        draft.comment(line.text);
        Ok(())
    }

    /// To be called at each line of cells.
    pub fn before_cells(&mut self) -> Result<(), ReadError> {
        self.has_cells = true;
        self.stranger.take().map_or(Ok(()), Err)
    }

    pub fn finish(self, draft: &mut Draft) {
        if let Some(complaint) = self.stranger {
            draft.note(format!("{complaint}, and was taken for a comment"));
        }
    }
}
