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
mod strip;
mod tile;
mod visit;

use super::kernel::Kernel;
use super::snapshot::{Blocks, node, ones};
use super::stepper::Stepper;
use super::{Blend, Budget, Limit, Rect, Snapshot, Topology};
use atlas::{Atlas, Kind, TILE_BYTES, TileSet, VOID};
use seams::Seam;
use tile::{Alarm, HALO, Place, Rows, stencil};
use visit::{Notes, Scene};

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

    fn run(&mut self, target: u64, budget: Budget) -> Result<(), Limit> {
        let mut visits = 0;
        while self.generation < target {
            self.choose_stride(target - self.generation);
            if !self.rouse(budget)? || !self.visit_all(budget) {
                break;
            }
            visits += self.awake_count + self.awake.0.len() / 16 + 1;
            self.finish_step()?;
            if matches!(self.progress, Progress::Visiting(_)) && self.awake_count == 0 {
                // Everything repeats every two steps, for ever.
                self.generation = target - (target - self.generation) % u64::from(2 * self.stride);
            }
            if visits >= BATCH / 4 {
                visits = 0;
                if budget.is_spent() {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Long strides are quickest, but a change of stride wakes every tile for two steps.
    fn choose_stride(&mut self, remaining: u64) {
        let (stride, longest) = (u64::from(self.stride), u64::from(self.longest_stride));
        if stride == longest && remaining >= stride * stride {
            return;
        }
        let fewest_steps = remaining.div_ceil(longest);
        let best = if remaining.is_multiple_of(fewest_steps) { remaining / fewest_steps } else { longest };
        let saved_visits = (remaining / stride).saturating_sub(fewest_steps).saturating_mul(self.awake_count as u64);
        let is_free = matches!(self.progress, Progress::Rousing(0));
        if best != stride && (stride > remaining || is_free || saved_visits > 2 * self.len() as u64) {
            self.set_stride(best as u32);
        }
    }

    fn set_stride(&mut self, stride: u32) {
        self.stride = stride;
        self.progress = Progress::Rousing(0);
        self.woken.0.clear();
        for notes in &mut self.notes {
            notes.woken.0.clear();
            notes.reports.clear();
        }
    }

    /// Starts afresh, as if the cells had just appeared on an empty plane. Tells whether that is done.
    fn rouse(&mut self, budget: Budget) -> Result<bool, Limit> {
        while let Progress::Rousing(tile) = self.progress {
            if tile == self.len() {
                self.first_step = true;
                self.begin_step();
                break;
            }
            if self.atlas.kinds[tile] != Kind::Unused {
                self.atlas.back[tile] = Rows::EMPTY;
                self.woken.insert(tile);
                self.raise(tile, Alarm::for_changes(&self.atlas.front[tile]))?;
                self.mend_seams(tile)?;
            }
            self.progress = Progress::Rousing(tile + 1);
            if (tile + 1).is_multiple_of(BATCH) && budget.is_spent() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn begin_step(&mut self) {
        std::mem::swap(&mut self.awake, &mut self.woken);
        self.woken.0.clear();
        self.awake_count = self.awake.len();
        self.progress = Progress::Visiting(0);
    }

    /// Writes the next generation into the back. Tells whether that is done.
    fn visit_all(&mut self, budget: Budget) -> bool {
        let threads = self.threads.min(self.awake_count / TILES_FOR_A_THREAD).max(1);
        while self.notes.len() < threads {
            self.notes.push(Notes {
                woken: TileSet::default(),
                reports: Vec::new(),
                space: self.kernel.workspace(),
                sparse: 0,
            });
        }
        let notes = &mut self.notes[..threads];
        notes.iter_mut().for_each(|notes| notes.woken.fit(self.atlas.len()));
        let Atlas { front, back, links, places, kinds, journal, .. } = &mut self.atlas;
        let (inside, walled) = (reach(&self.topology), self.seams.is_empty());
        let scene = Scene {
            kernel: &self.kernel,
            generations: self.stride,
            front,
            links,
            places,
            kinds,
            journal,
            inside,
            walled,
        };
        while let Progress::Visiting(first) = self.progress {
            let rest = &self.awake.0[first..];
            let batch = if self.awake_count <= BATCH { BATCH } else { budget.batch(BATCH).saturating_mul(threads) };
            let words = if self.awake_count <= batch { rest.len() } else { words_holding(batch, rest) };
            crew::visit(&scene, first * 64, &rest[..words], &mut back[first * 64..], notes);
            if words == rest.len() {
                break;
            }
            self.progress = Progress::Visiting(first + words);
            if budget.is_spent() {
                return false;
            }
        }
        true
    }

    /// Makes the back the front, and finds the tiles for the next step.
    fn finish_step(&mut self) -> Result<(), Limit> {
        let sparse: usize = self.notes.iter_mut().map(|notes| std::mem::take(&mut notes.sparse)).sum();
        self.sparseness = (sparse as f64 / self.awake_count.max(1) as f64).min(1.0);
        let (first, others) = self.notes.split_first_mut().expect("a thread has worked");
        let mut reports = std::mem::take(&mut first.reports);
        std::mem::swap(&mut self.woken, &mut first.woken);
        for notes in others {
            self.woken.take_from(&mut notes.woken);
            reports.append(&mut notes.reports);
        }
        if reports.iter().any(|&(tile, _)| self.leaves_the_plane(tile as usize)) {
            // Single steps find the last generation that fits.
            self.longest_stride = 1;
            if self.stride == 1 {
                return Err(Limit::Coordinates);
            }
            self.set_stride(1);
            return Ok(());
        }
        std::mem::swap(&mut self.atlas.front, &mut self.atlas.back);
        self.generation += u64::from(self.stride);
        self.atlas.journal.turn_page();
        if std::mem::take(&mut self.first_step) {
            (0..self.len())
                .filter(|&tile| self.awake.contains(tile))
                .for_each(|tile| self.atlas.journal.note_upheaval(tile));
            self.woken.take_from(&mut self.awake);
        }
        for &(tile, alarm) in reports.iter().filter(|(_, alarm)| *alarm != Alarm::NONE) {
            self.raise(tile as usize, alarm)?;
            self.mend_seams(tile as usize)?;
        }
        for tile in reports.drain(..).map(|(tile, _)| tile as usize) {
            if !self.woken.contains(tile) && self.atlas.back[tile].is_empty() && self.atlas.front[tile].is_empty() {
                self.atlas.remove(tile);
            }
        }
        self.notes[0].reports = reports;
        self.begin_step();
        Ok(())
    }

    /// Whether the step has brought a cell of this tile to life past the limit of the coordinates.
    fn leaves_the_plane(&self, tile: usize) -> bool {
        self.atlas.kinds[tile] == Kind::Rim && {
            let window = self.atlas.places[tile].window();
            let is_past = |(row, plane): (&u64, &u64)| row & !plane != 0;
            !Rect::PLANE.covers(window)
                && self.atlas.back[tile].0.iter().zip(&stencil(window, Rect::PLANE)[HALO..]).any(is_past)
        }
    }

    /// Wakes those whom the alarm is for, adding any that are missing.
    fn raise(&mut self, tile: usize, alarm: Alarm) -> Result<(), Limit> {
        if alarm != Alarm::NONE {
            self.woken.insert(tile);
            self.atlas.journal.note_upheaval(tile);
        }
        for direction in ones((alarm.0 & !Alarm::ITSELF).into()) {
            let mut neighbour = self.atlas.links[tile][direction] as usize;
            if neighbour == VOID {
                let place = self.atlas.places[tile].towards(direction);
                if place.area().intersection(reach(&self.topology)).is_none() {
                    continue;
                }
                neighbour = self.atlas.find_or_add(place)?;
            }
            self.woken.insert(neighbour);
        }
        Ok(())
    }

    /// Brings the ghosts of a tile's cells up to date.
    fn mend_seams(&mut self, tile: usize) -> Result<(), Limit> {
        if self.atlas.kinds[tile] != Kind::Rim {
            return Ok(());
        }
        let from = self.atlas.places[tile];
        for index in 0..self.seams.len() {
            let Some(piece) = self.seams[index].within(from) else { continue };
            for to in Place::all_in(piece.ghosts()) {
                let old = &self.atlas.front[self.atlas.find(to).unwrap_or(VOID)];
                let flips = piece.corrections((from, &self.atlas.front[tile]), (to, old));
                let alarm = Alarm::for_changes(&flips);
                if alarm != Alarm::NONE {
                    let target = self.atlas.find_or_add(to)?;
                    self.atlas.front[target].0.iter_mut().zip(&flips.0).for_each(|(row, flip)| *row ^= flip);
                    self.raise(target, alarm)?;
                }
            }
        }
        Ok(())
    }
}

/// The cells that a step may bring to life: the world, and on an endless side a little more, to see a pattern leave.
fn reach(topology: &Topology) -> Rect {
    let (area, (width, height)) = (topology.area(), topology.size());
    let margin = |side: u32| if side == 0 { 4 * HALO as i64 } else { 0 };
    let (dx, dy) = (margin(width), margin(height));
    Rect::spanning(area.top_left().offset(-dx, -dy), area.bottom_right().offset(dx, dy))
}

/// How many of the first words hold at least so many tiles; all, if they hold fewer.
fn words_holding(tiles: usize, words: &[u64]) -> usize {
    let mut found = 0;
    let enough = |word: &u64| {
        found += word.count_ones() as usize;
        found >= tiles
    };
    words.iter().position(enough).map_or(words.len(), |last| last + 1)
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
