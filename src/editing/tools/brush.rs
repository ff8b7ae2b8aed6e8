//! Brushes and strokes: which cells a moving pointer paints.

use std::ops::RangeInclusive;

use crate::editing::edit::Edit;
use crate::life::{Cell, Orientation, Rect};

/// A pointer that moves further than this between two frames has jumped with the camera, and draws no line.
const LONGEST_JOIN: u64 = 1 << 13;

/// The copies that are painted along with each cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Symmetry {
    #[default]
    None,
    /// Left mirrors right.
    MirrorX,
    /// Top mirrors bottom.
    MirrorY,
    MirrorBoth,
    /// A half turn.
    Rotate2,
    /// Quarter turns.
    Rotate4,
    /// Every turn and mirror.
    Kaleidoscope,
}

impl Symmetry {
    pub const ALL: [Self; 7] =
        [Self::None, Self::MirrorX, Self::MirrorY, Self::MirrorBoth, Self::Rotate2, Self::Rotate4, Self::Kaleidoscope];

    /// How each copy lies, the original included.
    pub(in crate::editing) fn orientations(self) -> &'static [Orientation] {
        use Orientation::{Anticlockwise, Clockwise, FlipX, FlipY, HalfTurn, Identity};
        match self {
            Self::None => &[Identity],
            Self::MirrorX => &[Identity, FlipX],
            Self::MirrorY => &[Identity, FlipY],
            Self::MirrorBoth => &[Identity, FlipX, FlipY, HalfTurn],
            Self::Rotate2 => &[Identity, HalfTurn],
            Self::Rotate4 => &[Identity, Clockwise, HalfTurn, Anticlockwise],
            Self::Kaleidoscope => &Orientation::ALL,
        }
    }
}

/// A round tip, and the symmetry that repeats what it paints.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Brush {
    /// The tip's width in cells, taken to be from 1 to [`Brush::MAX_SIZE`].
    pub size: u32,
    pub symmetry: Symmetry,
    /// The cell that the symmetry leaves in place.
    pub centre: Cell,
}

impl Default for Brush {
    fn default() -> Self {
        Self { size: 1, symmetry: Symmetry::None, centre: Cell::default() }
    }
}

impl Brush {
    pub const MAX_SIZE: u32 = 64;

    /// The cells that one touch at `cell` paints, each once, in reading order.
    #[cfg(test)]
    pub(in crate::editing) fn dab(&self, cell: Cell) -> Vec<Cell> {
        self.along([cell])
    }

    /// The offsets from the pointer that the tip covers, along either axis.
    pub(in crate::editing) fn extent(&self) -> RangeInclusive<i64> {
        let size = i64::from(self.size.clamp(1, Self::MAX_SIZE));
        -((size - 1) / 2)..=size / 2
    }

    /// Each row of the tip, with its columns, as offsets from the pointer.
    pub(in crate::editing) fn tip(&self) -> Vec<(i64, RangeInclusive<i64>)> {
        let (first, last) = self.extent().into_inner();
        // Measured in half cells, since the middle of an even tip lies between cells.
        let from_middle = |offset: i64| 2 * offset - first - last;
        let row = |dy: i64| {
            let inside = |&dx: &i64| from_middle(dx).pow(2) + from_middle(dy).pow(2) <= (last - first + 1).pow(2);
            let left = self.extent().find(inside).unwrap_or(first);
            (dy, left..=first + last - left)
        };
        self.extent().map(row).collect()
    }

    /// The cells painted along `path`, each once, in reading order.
    fn along(&self, path: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
        let tip = self.tip();
        let mut rows = Vec::new();
        for cell in path.into_iter().filter(|&cell| Rect::PLANE.contains(cell)) {
            rows.extend(
                tip.iter().map(|(dy, columns)| (cell.y + dy, cell.x + columns.start(), cell.x + columns.end())),
            );
        }
        // Joining the rows that overlap first keeps a fast stroke with a wide tip from visiting each cell many times.
        rows.sort_unstable();
        rows.dedup_by(|next, kept| {
            let overlaps = next.0 == kept.0 && next.1 <= kept.2;
            kept.2 = if overlaps { kept.2.max(next.2) } else { kept.2 };
            overlaps
        });
        let originals = rows.into_iter().flat_map(|(y, left, right)| (left..=right).map(move |x| Cell::new(x, y)));
        let mut cells: Vec<Cell> = originals.flat_map(|cell| self.copies(cell)).collect();
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// `cell` and its images under the symmetry, where they lie on the plane.
    fn copies(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let centre = self.centre;
        let difference = |a: i64, b: i64| a.saturating_sub(b).max(-i64::MAX);
        let relative = Cell::new(difference(cell.x, centre.x), difference(cell.y, centre.y));
        let images = self.symmetry.orientations().iter().map(move |orientation| orientation.apply(relative));
        images.map(move |image| centre.offset(image.x, image.y)).filter(|&copy| Rect::PLANE.contains(copy))
    }
}

/// One press, drag and release of the pointer.
#[derive(Clone, Debug)]
pub struct Stroke {
    brush: Brush,
    alive: bool,
    last: Option<Cell>,
}

impl Stroke {
    /// A stroke that draws if `alive`, and otherwise erases.
    pub fn begin(brush: Brush, alive: bool) -> Self {
        Self { brush, alive, last: None }
    }

    /// The edit for the pointer reaching `cell`: an unbroken line from where it was.
    pub fn reach(&mut self, cell: Cell) -> Edit {
        let last = self.last.replace(cell);
        let from = last.filter(|&last| steps_between(last, cell) <= LONGEST_JOIN).unwrap_or(cell);
        Edit::Paint { cells: self.brush.along(line(from, cell)), alive: self.alive }
    }
}

/// The number of king's moves from one cell to the other.
pub(in crate::editing) fn steps_between(from: Cell, to: Cell) -> u64 {
    from.x.abs_diff(to.x).max(from.y.abs_diff(to.y))
}

/// The cells nearest to the straight line between two cells, both included. They must be under 2^30 apart.
pub(in crate::editing) fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let steps = steps_between(from, to) as i64;
    let rounded = move |distance: i64, step: i64| (2 * distance * step + steps).div_euclid(2 * steps.max(1));
    (0..=steps).map(move |step| from.offset(rounded(to.x - from.x, step), rounded(to.y - from.y, step)))
}
