//! The part of the board that editing, identifying and exporting work on.

use bevy::prelude::*;

use crate::formats::Pattern;
use crate::game::board::Grid;
use crate::life::Rect;

#[derive(Resource, Default)]
pub struct Selection(pub Option<Rect>);

impl Selection {
    /// The grid's pattern, with only the selected cells if there is a selection.
    pub fn pattern(&self, grid: &Grid) -> Pattern {
        let pattern = grid.document().pattern();
        match self.0 {
            Some(area) => Pattern { cells: pattern.cells.cropped(area), ..pattern },
            None => pattern,
        }
    }
}
