//! The numbered random patterns that a search runs.

use std::fmt;

use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256StarStar};

use crate::formats::{About, Pattern};
use crate::life::{Bitmap, Cell, Rule, Snapshot};

pub(crate) const SIDE: usize = 16;

/// Names one soup. Its cells depend on these two numbers and nothing else.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub struct Soup {
    pub seed: u64,
    pub number: u64,
}

impl Soup {
    /// The soup as a pattern to open or save.
    pub fn pattern(self, rule: Rule) -> Pattern {
        let about = About { name: Some(self.to_string()), ..About::default() };
        Pattern { cells: self.cells(), rule, about, ..Pattern::default() }
    }

    /// Sixteen rows of sixteen cells from (0, 0), each alive with even odds.
    pub(crate) fn cells(self) -> Snapshot {
        // Scrambling the seed first keeps the soups of neighbouring seeds unrelated.
        let stream = SplitMix64::seed_from_u64(self.seed).next_u64();
        let mut random = Xoshiro256StarStar::seed_from_u64(stream ^ self.number);
        let mut bitmap = Bitmap::new(SIDE, SIDE);
        for y in 0..SIDE as i64 {
            bitmap.merge(0, y, random.next_u64());
        }
        Snapshot::from_bitmap(Cell::new(0, 0), &bitmap)
    }
}

impl fmt::Display for Soup {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Soup {} of seed {}", self.number, self.seed)
    }
}
