//! Where each tile changed in the last step, so that a visit can leave out the rows that would come out as they are.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::tile::Affected;

/// All six bands of a tile, numbered as those of its window.
const WHOLE_TILE: u8 = 0b0111_1110;

/// For each tile, an entry for the last step and one for the step under way. An entry holds the bands that changed,
/// the neighbours affected, and the step's number. That number wraps, so an old entry can be taken for a new one, which
/// only causes extra work. The entries are atomic so that each thread can write those of its own tiles.
#[derive(Default)]
pub(super) struct ChangeLog {
    entries: Vec<[AtomicU32; 2]>,
    step: u16,
}

impl ChangeLog {
    pub fn add_tile(&mut self) {
        self.entries.push(Default::default());
    }

    /// The step under way becomes the last.
    pub fn finish_step(&mut self) {
        self.step = self.step.wrapping_add(1);
    }

    /// Records a change made in the step under way.
    #[inline(always)]
    pub fn record(&self, tile: usize, bands: u8, affected: Affected) {
        self.write(tile, self.step.wrapping_add(1), bands, affected.0 as u8);
    }

    /// Records that anything in the tile may have changed in the last step.
    pub fn record_whole_tile(&self, tile: usize) {
        self.write(tile, self.step, WHOLE_TILE, u8::MAX);
    }

    #[inline(always)]
    fn write(&self, tile: usize, step: u16, bands: u8, directions: u8) {
        let entry = u32::from(step) << 16 | u32::from(directions) << 8 | u32::from(bands);
        self.entries[tile][usize::from(step % 2)].store(entry, Relaxed);
    }

    /// The bands of a tile's window that changed in the last step.
    #[inline(always)]
    pub fn changes(&self, tile: usize, links: &[u32; 8]) -> u8 {
        let entry = |tile: usize| {
            let entry = self.entries[tile][usize::from(self.step % 2)].load(Relaxed);
            if entry >> 16 == u32::from(self.step) { entry } else { 0 }
        };
        // A neighbour's change counts only if it affects this tile.
        let near = |direction: usize| {
            let entry = entry(links[direction] as usize);
            entry as u8 * (entry >> (8 + 7 - direction) & 1) as u8
        };
        let (above, below) = (near(0) | near(1) | near(2) != 0, near(5) | near(6) | near(7) != 0);
        entry(tile) as u8 | near(3) | near(4) | u8::from(above) | u8::from(below) << 7
    }
}
