//! The player's own board waits here while a mode, such as a level, has the grid.

use bevy::prelude::*;

use crate::editing::{Document, Edit};
use crate::game::board::Grid;
use crate::life::Cell;

/// Gives the part of a stroke that may be painted, alive or dead, or says why none may.
pub type PaintFilter = Box<dyn Fn(&Document, Vec<Cell>, bool) -> Result<Vec<Cell>, String> + Send + Sync>;

#[derive(Resource, Default)]
pub struct Sandbox(pub(super) Option<SetAside>);

pub(super) struct SetAside {
    pub document: Document,
    /// For the board that has taken its place.
    pub filter: PaintFilter,
}

impl Sandbox {
    pub fn is_set_aside(&self) -> bool {
        self.0.is_some()
    }

    /// The player's own board, whether it is in the grid or waiting.
    pub fn document<'a>(&'a self, grid: &'a Grid) -> &'a Document {
        self.0.as_ref().map_or(grid.document(), |aside| &aside.document)
    }

    pub(super) fn filter(&self, document: &Document, edit: Edit) -> Result<Edit, String> {
        match (&self.0, edit) {
            (Some(aside), Edit::Paint { cells, alive }) => {
                Ok(Edit::Paint { cells: (aside.filter)(document, cells, alive)?, alive })
            }
            (_, edit) => Ok(edit),
        }
    }
}
