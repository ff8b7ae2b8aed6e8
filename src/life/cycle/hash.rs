//! A hash of cells that depends only on where they lie relative to an origin.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::life::snapshot::{Blocks, node};
use crate::life::{BLOCK_SIDE, Budget, Cell, Snapshot};

/// How many blocks are hashed between looks at the clock.
const BATCH: usize = 256;

/// Cuts the rows into words of 64 cells, counted from the origin, and sums each word times a random key for its
/// position. A word that lies in two blocks is added in two parts, which gives the same sum.
pub(super) struct CellHasher {
    pub origin: Cell,
    blocks: Blocks,
    sum: u128,
}

impl CellHasher {
    pub fn new(cells: &Snapshot, origin: Cell) -> Self {
        Self { origin, blocks: cells.clone().into_blocks(), sum: 0 }
    }

    /// The hash, or `None` if the budget was spent first. The next call then continues.
    pub fn finish(&mut self, budget: Budget) -> Option<u128> {
        for (count, (corner, leaf)) in (1usize..).zip(&mut self.blocks) {
            let (x, top) = (corner.x - self.origin.x, corner.y - self.origin.y);
            let (column, offset) = (x.div_euclid(BLOCK_SIDE as i64), x.rem_euclid(BLOCK_SIDE as i64));
            for (y, &row) in node::rows(&leaf).iter().enumerate().filter(|(_, row)| **row != 0) {
                let (parts, y) = (u128::from(row) << offset, top + y as i64);
                let (west, east) = (parts & u128::from(u64::MAX), parts >> BLOCK_SIDE);
                self.sum = self.sum.wrapping_add(west * key(column, y)).wrapping_add(east * key(column + 1, y));
            }
            if count.is_multiple_of(BATCH) && budget.is_spent() {
                return None;
            }
        }
        Some(self.sum)
    }
}

fn key(column: i64, row: i64) -> u128 {
    let scramble = |word: u64| SplitMix64::seed_from_u64(word).next_u64();
    scramble(scramble(column as u64) ^ row as u64).into()
}
