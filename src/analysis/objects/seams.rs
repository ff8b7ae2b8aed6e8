//! Copies the cells near a joined edge to beyond the opposite edge, so that an object across an edge is seen whole.

use crate::life::{Cell, Topology};

/// How far beyond a joined edge the cells of the other side are copied.
const MARGIN: u64 = 32;

/// The places in the margin round the world that show a live cell of the other side.
pub(crate) fn copies_beyond_edges(cells: &[Cell], topology: Topology) -> Vec<Cell> {
    let mut copies = Vec::new();
    for &cell in cells {
        let across = || copies_along(cell, Axis::X, topology);
        copies.extend(across().chain([cell]).flat_map(|cell| copies_along(cell, Axis::Y, topology)).chain(across()));
    }
    copies.sort_unstable();
    copies.dedup();
    copies.retain(|&copy| original_of(copy, topology).is_some_and(|cell| cells.binary_search(&cell).is_ok()));
    copies
}

#[derive(Clone, Copy)]
enum Axis {
    X,
    Y,
}

impl Axis {
    /// The cell with this axis's coordinate as its `x`. Applying this twice gives the cell back.
    fn first(self, cell: Cell) -> Cell {
        match self {
            Self::X => cell,
            Self::Y => Cell::new(cell.y, cell.x),
        }
    }

    /// The world's first and last cell, with this axis as `x`.
    fn corners(self, topology: Topology) -> (Cell, Cell) {
        (self.first(topology.area().top_left()), self.first(topology.area().bottom_right()))
    }

    /// Carries a cell one world along this axis, forwards or back, twisting or shifting it as the joined edges do.
    fn carry(self, cell: Cell, forwards: bool, topology: Topology) -> Option<Cell> {
        let ((first, last), cell) = (self.corners(topology), self.first(cell));
        let (exit, entry) = if forwards { (first.x - 1, last.x) } else { (last.x + 1, first.x) };
        let row = cell.y.clamp(first.y, last.y);
        let arrival = self.first(topology.source(self.first(Cell::new(exit, row)))?);
        // The edges of a sphere are joined to their neighbours, not to those opposite, and are left as they are.
        (arrival.x == entry).then(|| self.first(Cell::new(cell.x - exit + entry, arrival.y + (cell.y - row))))
    }
}

/// The copies of a cell beyond the two edges of one axis. A cell that is far from both edges has none.
fn copies_along(cell: Cell, axis: Axis, topology: Topology) -> impl Iterator<Item = Cell> {
    let ((first, last), along) = (axis.corners(topology), axis.first(cell).x);
    let ways = [(true, first.x), (false, last.x)].into_iter().filter(move |(_, edge)| along.abs_diff(*edge) < MARGIN);
    ways.filter_map(move |(forwards, _)| axis.carry(cell, forwards, topology))
}

/// The cell inside the world that a place is a copy of. A place inside the world is its own original.
pub(crate) fn original_of(place: Cell, topology: Topology) -> Option<Cell> {
    [Axis::Y, Axis::X].into_iter().try_fold(place, |cell, axis| {
        let ((first, last), along) = (axis.corners(topology), axis.first(cell).x);
        if (first.x..=last.x).contains(&along) { Some(cell) } else { axis.carry(cell, along < first.x, topology) }
    })
}
