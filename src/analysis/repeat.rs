//! Finds the first board that repeats an earlier one, exactly, while keeping only a few boards.
//!
//! ```text
//! start ---- lead-in ----> since -- period --> first repeat
//!                            ^                      |
//!                            +----------------------+
//! ```
//!
//! The period comes first, by Brent's method: each board is compared with a marked one, and the mark moves up at
//! doubling intervals until it is inside the loop. Then two universes, a period apart, step together from the start;
//! they first agree where the loop begins.

use std::fmt;

use crate::count::{counted, grouped};
use crate::formats::Pattern;
use crate::life::{Budget, Cell, GENERATION_LIMIT, Limit, Options, Snapshot, Surface, Topology, Universe};

/// What became of a pattern. It displays as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Verdict {
    /// No cell is alive from generation `since` on.
    Died { since: u64 },
    /// Nothing changes after generation `since`.
    Stable { since: u64 },
    /// Generation `since + period` is generation `since` again.
    Repeats { since: u64, period: u64 },
    /// The same, but `dx` to the right and `dy` below.
    Moves { since: u64, period: u64, dx: i64, dy: i64 },
    /// No board repeated an earlier one within this many steps.
    NotStable { steps: u64 },
}

impl Verdict {
    /// The first generation that repeats an earlier one.
    pub fn first_repeat(self) -> Option<u64> {
        match self {
            Self::Died { since } | Self::Stable { since } => Some(since + 1),
            Self::Repeats { since, period } | Self::Moves { since, period, .. } => Some(since + period),
            Self::NotStable { .. } => None,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let number = |number: u64| grouped(number.into());
        match *self {
            Self::Died { since } => {
                write!(f, "The pattern has died: no cell is alive from generation {}.", number(since))
            }
            Self::Stable { since } => {
                write!(f, "The pattern is stable: nothing changes from generation {} on.", number(since))
            }
            Self::Repeats { since, period } => {
                write!(f, "The pattern repeats with period {}, from generation {}.", number(period), number(since))
            }
            Self::Moves { since, period, dx, dy } => write!(
                f,
                "The pattern repeats with period {}, from generation {}, moving by ({dx}, {dy}) each time.",
                number(period),
                number(since)
            ),
            Self::NotStable { steps } => {
                write!(f, "The pattern is not stable within {}.", counted(steps.into(), "step"))
            }
        }
    }
}

/// A search that can be left and taken up again.
pub struct RepeatSearch {
    start: Pattern,
    /// No board after this generation is looked at.
    last: u64,
    universe: Universe,
    phase: Phase,
}

enum Phase {
    /// Comparing with a mark that moves up after `wait` generations.
    Searching { mark: Board, wait: u64 },
    /// The mark may have entered the loop too late. If any board is a repeat then so is the last, so all the others are
    /// compared with that.
    Reviewing { last: Board },
    /// Comparing with a universe that is `period` generations behind.
    Locating { behind: Box<Universe>, period: u64 },
}

/// A board kept for comparing.
struct Board {
    generation: u64,
    population: u128,
    cells: Snapshot,
}

impl Board {
    fn of(universe: &Universe) -> Self {
        Self { generation: universe.generation(), population: universe.population(), cells: universe.snapshot() }
    }

    /// How far this board has moved, if the universe shows it again. The cheap tests come first.
    fn shift_in(&self, universe: &Universe) -> Option<(i64, i64)> {
        let size = |bounds: Option<crate::life::Rect>| bounds.map(|bounds| (bounds.width, bounds.height));
        let is_alike = self.population == universe.population()
            && (universe.topology().has_joined_edges() || size(self.cells.bounds()) == size(universe.bounds()));
        is_alike.then(|| shift_between(&self.cells, &universe.snapshot(), universe.topology())).flatten()
    }
}

impl RepeatSearch {
    /// A search of the first `steps` generations after `start`. A board that has only moved is a repeat where there is
    /// no wall or twist for it to meet.
    pub fn new(start: &Pattern, steps: u64, options: Options) -> Result<Self, Limit> {
        // Two universes are alive at the end.
        let universe = start.universe(Options { max_memory: options.max_memory / 2, ..options })?;
        let phase = Phase::Searching { mark: Board::of(&universe), wait: 1 };
        let last = start.generation.saturating_add(steps).min(GENERATION_LIMIT);
        Ok(Self { start: start.clone(), last, universe, phase })
    }

    /// The universe that the search has got to.
    pub fn universe(&self) -> &Universe {
        &self.universe
    }

    /// Searches until there is a verdict or the budget is spent. It always makes some progress.
    pub fn resume(&mut self, budget: Budget) -> Result<Option<Verdict>, Limit> {
        loop {
            let verdict = self.step(budget)?;
            if verdict.is_some() || budget.is_spent() {
                return Ok(verdict);
            }
        }
    }

    /// Searches until there is a verdict, however long that takes.
    pub fn finish(mut self) -> Result<Verdict, Limit> {
        loop {
            if let Some(verdict) = self.step(Budget::UNLIMITED)? {
                return Ok(verdict);
            }
        }
    }

    fn step(&mut self, budget: Budget) -> Result<Option<Verdict>, Limit> {
        let now = self.universe.generation();
        let not_stable = Verdict::NotStable { steps: self.last - self.start.generation };
        match &mut self.phase {
            Phase::Searching { mark, wait } => {
                if now > mark.generation && mark.shift_in(&self.universe).is_some() {
                    let period = now - mark.generation;
                    self.phase =
                        Phase::Locating { behind: Box::new(self.start.universe(self.universe.options())?), period };
                    return self.rewind();
                } else if now == self.last && self.universe.population() == 0 {
                    // A death is plain a step before the empty board repeats.
                    (*mark, self.last) = (Board::of(&self.universe), now + 1);
                } else if now == self.last {
                    self.phase = Phase::Reviewing { last: Board::of(&self.universe) };
                    return self.rewind();
                } else if now - mark.generation == *wait {
                    (*mark, *wait) = (Board::of(&self.universe), wait.saturating_mul(2));
                }
            }
            Phase::Reviewing { .. } if now == self.last => return Ok(Some(not_stable)),
            Phase::Reviewing { last } => {
                if last.shift_in(&self.universe).is_some() {
                    self.phase = Phase::Searching { mark: Board::of(&self.universe), wait: u64::MAX };
                }
            }
            Phase::Locating { behind, period } => {
                let since = now.saturating_sub(*period).max(self.start.generation);
                if !self.universe.advance(since + *period, budget)? || !behind.advance(since, budget)? {
                    return Ok(None);
                }
                let is_alike = behind.population() == self.universe.population();
                if let Some(shift) = is_alike.then(|| Board::of(behind).shift_in(&self.universe)).flatten() {
                    return Ok(Some(verdict(since, *period, shift, behind.population())));
                }
            }
        }
        self.universe.advance(self.universe.generation() + 1, budget).map(|_| None)
    }

    fn rewind(&mut self) -> Result<Option<Verdict>, Limit> {
        self.universe.restore(&self.start.cells, self.start.generation).map(|()| None)
    }
}

fn verdict(since: u64, period: u64, (dx, dy): (i64, i64), population: u128) -> Verdict {
    match (period, dx, dy) {
        _ if population == 0 => Verdict::Died { since },
        (1, 0, 0) => Verdict::Stable { since },
        (_, 0, 0) => Verdict::Repeats { since, period },
        _ => Verdict::Moves { since, period, dx, dy },
    }
}

/// A move that turns `from` into `to`, which have the same population, and that the world does not notice.
fn shift_between(from: &Snapshot, to: &Snapshot, topology: Topology) -> Option<(i64, i64)> {
    if from == to {
        return Some((0, 0));
    }
    match topology.surface() {
        Surface::Plane => {
            let ((width, height), before, after) = (topology.size(), from.bounds()?, to.bounds()?);
            let (dx, dy) = (after.x - before.x, after.y - before.y);
            let is_free = (dx == 0 || width == 0) && (dy == 0 || height == 0);
            (is_free && from.translated(dx, dy).ok()? == *to).then_some((dx, dy))
        }
        Surface::Torus => shift_on_torus(from, to, topology),
        _ => None,
    }
}

/// Across a seam, bounds say nothing. So one cell is tried against each that it might have moved to.
fn shift_on_torus(from: &Snapshot, to: &Snapshot, torus: Topology) -> Option<(i64, i64)> {
    let mut cells: Vec<Cell> = from.cells().collect();
    let anchor = *cells.first()?;
    let shifts = to.cells().map(|cell| wrapped(cell.offset(-anchor.x, -anchor.y), torus));
    let fitting = shifts.filter(|shift| {
        let miss = cells.iter().position(|cell| !to.get(wrapped(cell.offset(shift.x, shift.y), torus)));
        // The cell that ruled out this shift is likely to rule out the next.
        miss.inspect(|&miss| cells.swap(0, miss)).is_none()
    });
    let shortest = fitting.min_by_key(|shift| (shift.x.unsigned_abs() + shift.y.unsigned_abs(), *shift));
    shortest.map(|shift| (shift.x, shift.y))
}

/// The cell of the torus that any cell of the plane stands for.
fn wrapped(Cell { x, y }: Cell, torus: Topology) -> Cell {
    let ((width, height), (across, down)) = (torus.size(), torus.shift());
    let laps = |place: i64, side: u32| {
        (place.saturating_add(i64::from(side / 2))).checked_div_euclid(side.into()).unwrap_or(0)
    };
    let (x, y) = (x + laps(y, height) * i64::from(across), y + laps(x, width) * i64::from(down));
    Cell::new(x - laps(x, width) * i64::from(width), y - laps(y, height) * i64::from(height))
}
