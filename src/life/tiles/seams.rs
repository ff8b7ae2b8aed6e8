//! Joins a world's edges by copying the cells along each into a band outside the one that it meets. The kernel then
//! finds these ghosts in its halo like any other cells.

use super::tile::{HALO, Place, Rows};
use crate::life::snapshot::bit_span;
use crate::life::{Cell, Rect, Surface, Topology};

/// Cells of the world that show outside it.
#[derive(Clone, Copy)]
pub(super) struct Seam {
    source: Rect,
    /// Where the first of them shows.
    ghost: Cell,
    /// If the source is a line that is turned or reversed: the step from each ghost to the next.
    turn: Option<(i64, i64)>,
}

/// How deep the band is, and so how many generations can be computed between copies. A torus is a plane that repeats,
/// to any depth; the other surfaces are defined only by the one ring of cells round them.
pub(super) fn depth(topology: &Topology) -> u32 {
    let area = topology.area();
    match topology.surface() {
        Surface::Plane => HALO as u32,
        Surface::Torus => area.width.min(area.height).min(HALO as u64) as u32,
        _ => 1,
    }
}

pub(super) fn of(topology: &Topology) -> Vec<Seam> {
    match topology.surface() {
        Surface::Plane => Vec::new(),
        Surface::Torus => repeats(topology),
        _ => ring(topology),
    }
}

/// The copies of a torus that reach into its band.
fn repeats(topology: &Topology) -> Vec<Seam> {
    let (area, (width, height), (across, down)) = (topology.area(), topology.size(), topology.shift());
    let band = area.grown(depth(topology).into());
    let copies = |side: u32| if side == 0 { 0..=0 } else { -2..=2 };
    let seam = |(i, j): (i64, i64)| {
        let (dx, dy) = (i * i64::from(width) - j * i64::from(across), j * i64::from(height) - i * i64::from(down));
        let source = band.translated(-dx, -dy).intersection(area).filter(|_| (i, j) != (0, 0))?;
        Some(Seam { source, ghost: source.top_left().offset(dx, dy), turn: None })
    };
    copies(width).flat_map(|i| copies(height).map(move |j| (i, j))).filter_map(seam).collect()
}

/// The ring round the world in straight pieces. Each side's last cell is a piece apart, since a shift may part it
/// from the rest.
fn ring(topology: &Topology) -> Vec<Seam> {
    let area = topology.area();
    let pieces =
        |first: i64, last: i64| [(first - 1, first - 1), (first, last - 1), (last, last), (last + 1, last + 1)];
    let seam = |((left, right), (top, bottom)): ((i64, i64), (i64, i64))| {
        let (first, last) = (Cell::new(left, top), Cell::new(right, bottom));
        if left > right || top > bottom || area.contains(first) {
            return None;
        }
        let (start, end) = (topology.source(first)?, topology.source(last)?);
        let (ghost, other) = if start <= end { (first, last) } else { (last, first) };
        let turn = Some(((other.x - ghost.x).signum(), (other.y - ghost.y).signum()));
        Some(Seam { source: Rect::spanning(start, end), ghost, turn })
    };
    let rows = pieces(area.y, area.bottom());
    pieces(area.x, area.right())
        .into_iter()
        .flat_map(|columns| rows.map(|rows| (columns, rows)))
        .filter_map(seam)
        .collect()
}

impl Seam {
    fn ghost_of(&self, cell: Cell) -> Cell {
        let (x, y) = (cell.x - self.source.x, cell.y - self.source.y);
        match self.turn {
            None => self.ghost.offset(x, y),
            Some((dx, dy)) => self.ghost.offset(dx * (x + y), dy * (x + y)),
        }
    }

    /// The piece of this seam that starts in one tile, if there is any.
    pub fn within(&self, place: Place) -> Option<Self> {
        let source = self.source.intersection(place.area())?;
        Some(Self { source, ghost: self.ghost_of(source.top_left()), turn: self.turn })
    }

    /// Where its ghosts are.
    pub fn ghosts(&self) -> Rect {
        Rect::spanning(self.ghost, self.ghost_of(self.source.bottom_right()))
    }

    /// For a piece within the tile `from`: the cells of the tile `to` that must flip to show it.
    pub fn corrections(&self, (from, cells): (Place, &Rows), (to, old): (Place, &Rows)) -> Rows {
        let (from, to, mut flips) = (from.area(), to.area(), Rows::EMPTY);
        let bit = |x: i64, tile: Rect| (x - tile.x) as u64 + HALO as u64;
        if self.turn.is_some() {
            for (cell, ghost) in self.source.cells().map(|cell| (cell, self.ghost_of(cell))) {
                if to.contains(ghost) {
                    let alive = cells.0[(cell.y - from.y) as usize] >> bit(cell.x, from) & 1;
                    let (y, x) = ((ghost.y - to.y) as usize, bit(ghost.x, to));
                    flips.0[y] |= (old.0[y] >> x & 1 ^ alive) << x;
                }
            }
        } else if let Some(part) = self.ghosts().intersection(to) {
            let first = self.source.top_left().offset(part.x - self.ghost.x, part.y - self.ghost.y);
            let columns = bit_span(bit(part.x, to), bit(part.right(), to));
            let (top, rows) =
                ((part.y - to.y) as usize, &cells.0[(first.y - from.y) as usize..][..part.height as usize]);
            for ((flip, old), row) in flips.0[top..].iter_mut().zip(&old.0[top..]).zip(rows) {
                *flip = (row >> bit(first.x, from) << bit(part.x, to) ^ old) & columns;
            }
        }
        flips
    }
}
