//! The thumbnail under the pointer runs.

use std::time::Duration;

use super::collection::Item;
use crate::formats::Pattern;
use crate::life::{Budget, Options, Rect, Snapshot, Universe};

const GENERATIONS_A_SECOND: f64 = 12.0;
/// It starts again after so many, or once it has left the picture.
const LONGEST_RUN: u64 = 240;
const MOST_CELLS: u128 = 200_000;

pub(super) struct Preview {
    pub item: Item,
    universe: Universe,
    began: f64,
}

/// The cells that a thumbnail shows: the pattern's, and a little room to move in.
pub(super) fn area_shown(pattern: &Pattern) -> Option<Rect> {
    pattern.cells.bounds().map(|bounds| {
        let side = bounds.width.max(bounds.height);
        let corner = bounds.centre().offset(-((side / 2) as i64), -((side / 2) as i64));
        Rect::new(corner.x, corner.y, side, side).grown(1).intersection(Rect::PLANE).unwrap_or(bounds)
    })
}

impl Preview {
    /// `None` for a pattern that is too large to run in passing.
    pub fn new(item: Item, pattern: &Pattern, now: f64) -> Option<Self> {
        let options = Options::stepwise();
        let universe = (pattern.cells.population() <= MOST_CELLS).then(|| pattern.universe(options).ok())??;
        Some(Self { item, universe, began: now })
    }

    /// The cells at this time, or `None` when the run is over.
    pub fn cells(&mut self, pattern: &Pattern, now: f64) -> Option<Snapshot> {
        let steps = Some(((now - self.began) * GENERATIONS_A_SECOND) as u64).filter(|&steps| steps <= LONGEST_RUN)?;
        self.universe.advance(pattern.generation + steps, Budget::time(Duration::from_millis(2))).ok()?;
        self.universe.bounds()?.intersection(area_shown(pattern)?).map(|_| self.universe.snapshot())
    }
}
