//! The engine for chaos: computes every part of the pattern that is changing, up to eight generations at a visit.
//!
//! Each tile holds two generations, a step apart, and a step overwrites the older. If that changes nothing in a tile or
//! in the halo round it, the step after next would change nothing there either, so the tile sleeps until a neighbour
//! wakes it. Still lifes and blinkers thus cost nothing. A missing tile is one that is empty and asleep.

mod atlas;
mod blocks;
mod crew;
mod journal;
mod seams;
mod step;
mod strip;
mod tile;
mod visit;

use super::kernel::Kernel;
use super::snapshot::{Blocks, node};
use super::stepper::Stepper;
use super::{Blend, Budget, Limit, Snapshot, Topology};
use atlas::{Atlas, TILE_BYTES, TileSet};
use seams::Seam;
use visit::Notes;

/// How many tiles are handled between looks at the clock.
const BATCH: usize = 1024;
/// A thread is worth waking for this many tiles.
const TILES_FOR_A_THREAD: usize = 192;

/// How far the next step has got.
#[derive(Clone, Copy)]
enum Progress {
    /// Nothing is known of the past; the tiles from this one on are still to be woken.
    Rousing(usize),
    /// The tiles from this word of `awake` on are still to be visited.
    Visiting(usize),
}

pub(super) struct Tiles {
    kernel: Kernel,
    topology: Topology,
    seams: Vec<Seam>,
    max_memory: u64,
    threads: usize,
    atlas: Atlas,
    generation: u64,
    /// The generations in a step, and the most that there may be.
    stride: u32,
    longest_stride: u32,
    progress: Progress,
    /// The tiles to visit in this step and their number, and those to visit in the next.
    awake: TileSet,
    awake_count: usize,
    woken: TileSet,
    /// Whether the back holds no real generation yet, so that no tile may fall asleep.
    first_step: bool,
    /// The share of the last step's visits that found a nearly empty window.
    sparseness: f64,
    /// One for each thread that has worked.
    notes: Vec<Notes>,
    unloaded: Blocks,
    /// The cells of the tiles below this number, during an export.
    exported: (Snapshot, usize),
}

impl Tiles {
    pub fn new(kernel: Kernel, topology: Topology, threads: usize, max_memory: u64) -> Self {
        let longest_stride = seams::depth(&topology);
        let (awake, woken, notes, unloaded, exported) = Default::default();
        Self {
            kernel,
            topology,
            seams: seams::of(&topology),
            max_memory,
            threads: threads.max(1),
            atlas: Atlas::new(topology.area(), max_memory),
            generation: 0,
            stride: longest_stride,
            longest_stride,
            progress: Progress::Rousing(0),
            awake,
            awake_count: 0,
            woken,
            first_step: true,
            sparseness: 0.0,
            notes,
            unloaded,
            exported,
        }
    }

    /// How many tiles it has room for.
    pub fn len(&self) -> usize {
        self.atlas.len()
    }

    /// About how many blocks a snapshot of it has.
    pub fn block_count(&self) -> u64 {
        (self.len() * tile::SIDE.pow(2) / node::BLOCK_SIDE.pow(2)) as u64
    }

    /// From 0 to 1: how much of its work is on nearly empty tiles, such as those of lone spaceships.
    pub fn sparseness(&self) -> f64 {
        self.sparseness
    }

    pub fn population(&self) -> u64 {
        self.kernel.width.run(blocks::Population(&self.atlas))
    }

    /// The same as an export, all at once.
    pub fn snapshot(&self) -> Snapshot {
        self.atlas.snapshot(0..self.len())
    }
}

impl Stepper for Tiles {
    fn start(&mut self, cells: &Snapshot, generation: u64) {
        if self.len() > 1 {
            self.atlas = Atlas::new(self.topology.area(), self.max_memory);
        }
        self.longest_stride = seams::depth(&self.topology);
        self.set_stride(self.longest_stride);
        (self.generation, self.unloaded, self.exported) = (generation, cells.clone().into_blocks(), Default::default());
    }

    fn load(&mut self, budget: Budget) -> Result<bool, Limit> {
        // A tile lies in at most four blocks.
        if self.unloaded.count_left() / 4 > self.atlas.most_tiles {
            return Err(Limit::Memory);
        }
        for (count, (corner, leaf)) in (1usize..).zip(&mut self.unloaded) {
            self.atlas.add_block(corner, node::rows(&leaf))?;
            if count.is_multiple_of(BATCH / 4) && budget.is_spent() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn generation(&self) -> u64 {
        self.generation
    }

    fn advance(&mut self, target: u64, budget: Budget) -> Result<(), Limit> {
        if self.threads > 1 && self.awake_count >= 2 * TILES_FOR_A_THREAD {
            crew::in_pool(|| self.run(target, budget))
        } else {
            self.run(target, budget)
        }
    }

    fn export(&mut self, budget: Budget) -> Option<Snapshot> {
        loop {
            let (cells, first) = &self.exported;
            let end = self.len().min(first + BATCH);
            self.exported = (cells.blended(&self.atlas.snapshot(*first..end), Blend::Or), end);
            if end == self.len() {
                return Some(std::mem::take(&mut self.exported).0);
            }
            if budget.is_spent() {
                return None;
            }
        }
    }

    fn memory(&self) -> u64 {
        self.len() as u64 * TILE_BYTES
    }
}
