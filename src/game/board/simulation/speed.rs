//! The speeds on offer: so many generations a second while every one is shown, then steps of 2^k generations.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::count::grouped;

/// How often `FixedUpdate` runs.
pub(super) const TICKS_PER_SECOND: u64 = 60;

const RATES: [u64; 7] = [1, 2, 4, 8, 15, 30, TICKS_PER_SECOND];
/// Each tick takes 2^k generations. The last is beyond any machine but for the most regular patterns, and still lets
/// those run for months before they meet the edge of the plane.
const STEPS: [u32; 13] = [1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 26, 32];

/// A notch of the speed control.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Speed(usize);

impl Default for Speed {
    fn default() -> Self {
        Self(4)
    }
}

impl Speed {
    pub const TOP: Self = Self(RATES.len() + STEPS.len() - 1);

    /// Notch 0 is the slowest; any past the top is the top.
    pub fn at(notch: usize) -> Self {
        Self(notch.min(Self::TOP.0))
    }

    pub fn notch(self) -> usize {
        Self::at(self.0).0
    }

    fn step_exponent(self) -> Option<u32> {
        self.notch().checked_sub(RATES.len()).map(|index| STEPS[index])
    }

    pub fn generations_per_second(self) -> u64 {
        self.step_exponent().map_or_else(|| RATES[self.notch()], |exponent| TICKS_PER_SECOND << exponent)
    }

    pub fn label(self) -> String {
        match self.step_exponent() {
            None => format!("{} gen/s", self.generations_per_second()),
            Some(_) if self.notch() == Self::TOP.0 => "Top speed".into(),
            Some(exponent @ ..=12) => format!("Steps of {}", grouped(1 << exponent)),
            Some(exponent) => format!("Steps of 2^{exponent}"),
        }
    }
}
