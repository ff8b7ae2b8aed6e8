//! Life the plain way, one cell at a time. It is slow, and every engine is tested against it.

use std::collections::BTreeSet;

use super::{Cell, Rect, Rule, Topology};

/// The next generation of `cells`, which must lie inside the world.
pub fn step(cells: &BTreeSet<Cell>, rule: &Rule, topology: &Topology) -> BTreeSet<Cell> {
    let area = topology.area();
    let mut live = cells.clone();
    live.extend(cells.iter().flat_map(|&cell| images(cell, topology)));
    // Only a cell beside a live one can be alive next.
    let candidates: BTreeSet<Cell> = live.iter().flat_map(|&cell| square(cell)).collect();
    let neighbourhood = |cell| square(cell).fold(0, |bits, near| bits << 1 | u16::from(live.contains(&near)));
    candidates.into_iter().filter(|&cell| area.contains(cell) && rule.next(neighbourhood(cell))).collect()
}

/// The cell and its eight neighbours, in reading order.
fn square(centre: Cell) -> impl Iterator<Item = Cell> {
    Rect::spanning(centre, centre).grown(1).cells()
}

/// The cells just outside the world that have this cell as their [`Topology::source`]. Edges are joined both ways, so
/// each such cell lies next to this cell, or next to the source of one of this cell's neighbours.
fn images(cell: Cell, topology: &Topology) -> Vec<Cell> {
    let outside = |near: &Cell| !topology.area().contains(*near);
    let across_the_edge = square(cell).filter(outside).filter_map(|near| topology.source(near));
    let candidates = across_the_edge.chain([cell]).flat_map(square).filter(outside);
    candidates.filter(|&image| topology.source(image) == Some(cell)).collect()
}
