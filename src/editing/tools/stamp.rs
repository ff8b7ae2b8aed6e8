//! A pattern in the hand: turned, flipped and stepped to another phase before it is put down.

use crate::editing::edit::{EditError, advanced, moved};
use crate::life::{Cell, Options, Orientation, Rule, Snapshot, Topology};

/// Cells that follow the pointer.
#[derive(Clone, Debug)]
pub struct Stamp {
    cells: Snapshot,
    rule: Rule,
}

impl Stamp {
    /// Picks `cells` up by their middle. `rule` decides their next phase.
    pub fn new(cells: Snapshot, rule: Rule) -> Self {
        let middle = cells.bounds().map_or(Cell::default(), |bounds| bounds.centre());
        // Centring brings the furthest cell no further out, so it cannot fail.
        Self { cells: moved(&cells, middle, Cell::default()).unwrap_or(cells), rule }
    }

    /// The cells, with the pointer at the origin.
    pub fn cells(&self) -> &Snapshot {
        &self.cells
    }

    /// The rule that it was made for.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Turns or flips the stamp about the pointer.
    pub fn orient(&mut self, orientation: Orientation) {
        self.cells = self.cells.oriented(orientation);
    }

    /// Steps to the next phase, which is picked up by its middle so that a spaceship stays under the pointer.
    pub fn step(&mut self) -> Result<(), EditError> {
        let next = advanced(&self.cells, 1, self.rule, Topology::UNBOUNDED, Options::default())?;
        *self = Self::new(next, self.rule);
        Ok(())
    }

    /// The cells with the pointer at `cell`.
    pub fn at(&self, cell: Cell) -> Result<Snapshot, EditError> {
        Ok(self.cells.translated(cell.x, cell.y)?)
    }
}
