//! What a puzzle can ask for.

use std::fmt;

use crate::catalog;
use crate::count::{counted, grouped};

/// The board that the player paints is generation 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The board is not empty, and does not change.
    Still,
    /// The board first comes back after just this many generations.
    Oscillator { period: u64 },
    /// The board comes back in another place.
    Spaceship { within: u64 },
    /// No cell is left.
    Empty { within: u64 },
    /// A marked cell is born.
    Hit { within: u64 },
    /// No marked cell changes.
    Keep { until: u64 },
    /// Every marked cell is alive.
    Fill { at: u64 },
    /// No marked cell is alive.
    Clear { at: u64 },
    /// The board has not settled into still lifes, oscillators and escaping spaceships.
    Outlive { generations: u64 },
    /// There are this many cells or more.
    Reach { population: u64, within: u64 },
    /// The board is this built-in pattern and nothing else, in any place, phase and orientation.
    Become { id: &'static str, within: u64 },
}

impl Goal {
    /// The generation by which it is decided.
    pub const fn deadline(self) -> u64 {
        match self {
            Self::Still => 1,
            Self::Oscillator { period: last }
            | Self::Spaceship { within: last }
            | Self::Empty { within: last }
            | Self::Hit { within: last }
            | Self::Keep { until: last }
            | Self::Fill { at: last }
            | Self::Clear { at: last }
            | Self::Outlive { generations: last }
            | Self::Reach { within: last, .. }
            | Self::Become { within: last, .. } => last,
        }
    }

    /// The goal in a form that never changes, since scores are filed under it.
    pub(super) fn key(self) -> String {
        match self {
            Self::Still => "Still".into(),
            Self::Oscillator { period } => format!("Oscillator {{ period: {period} }}"),
            Self::Spaceship { within } => format!("Spaceship {{ within: {within} }}"),
            Self::Empty { within } => format!("Empty {{ within: {within} }}"),
            Self::Hit { within } => format!("Hit {{ within: {within} }}"),
            Self::Keep { until } => format!("Keep {{ until: {until} }}"),
            Self::Fill { at } => format!("Fill {{ at: {at} }}"),
            Self::Clear { at } => format!("Clear {{ at: {at} }}"),
            Self::Outlive { generations } => format!("Outlive {{ generations: {generations} }}"),
            Self::Reach { population, within } => format!("Reach {{ population: {population}, within: {within} }}"),
            Self::Become { id, within } => format!("Become {{ id: \"{id}\", within: {within} }}"),
        }
    }

    pub const fn needs_marks(self) -> bool {
        matches!(self, Self::Hit { .. } | Self::Keep { .. } | Self::Fill { .. } | Self::Clear { .. })
    }
}

/// Exactly what will be checked, in one line.
impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let time = counted(self.deadline().into(), "generation");
        match *self {
            Self::Still => f.write_str("Nothing changes"),
            Self::Oscillator { .. } => write!(f, "The board repeats every {time}"),
            Self::Spaceship { .. } => write!(f, "The shape comes back elsewhere within {time}"),
            Self::Empty { .. } => write!(f, "No cell is left within {time}"),
            Self::Hit { .. } => write!(f, "The target is hit within {time}"),
            Self::Keep { .. } => write!(f, "What is marked is unharmed for {time}"),
            Self::Fill { .. } => write!(f, "What is marked is alive after {time}"),
            Self::Clear { .. } => write!(f, "What is marked is dead after {time}"),
            Self::Outlive { .. } => write!(f, "Not settled after {time}"),
            Self::Reach { population, .. } => write!(f, "{} cells within {time}", grouped(population.into())),
            Self::Become { id, .. } => {
                write!(f, "{}, and nothing else, within {time}", catalog::find(id).map_or(id, |entry| entry.name))
            }
        }
    }
}
