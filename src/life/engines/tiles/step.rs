//! One step of all tiles: choose its stride, visit those that are awake, and wake those that it affects.

use super::map::{Kind, MISSING, TileMap, TileSet};
use super::tile::{Affected, HALO, Position, Rows, mask};
use super::visit::{StepInput, Worker};
use super::{BATCH, Progress, TILES_FOR_A_THREAD, Tiles, threads};
use crate::life::snapshot::ones;
use crate::life::{Budget, Limit, Rect, Topology};

impl Tiles {
    pub(super) fn run(&mut self, target: u64, budget: Budget) -> Result<(), Limit> {
        let mut visits = 0;
        while self.generation < target {
            self.choose_stride(target - self.generation);
            if !self.wake_all(budget)? || !self.visit_all(budget) {
                break;
            }
            visits += self.awake_count + self.awake.0.len() / 16 + 1;
            self.finish_step()?;
            if matches!(self.progress, Progress::Visiting(_)) && self.awake_count == 0 {
                // All tiles sleep, so the cells repeat every two steps from now on.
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
        let is_free = matches!(self.progress, Progress::WakingAll(0));
        if best != stride && (stride > remaining || is_free || saved_visits > 2 * self.map.len() as u64) {
            self.set_stride(best as u32);
        }
    }

    pub(super) fn set_stride(&mut self, stride: u32) {
        self.stride = stride;
        self.progress = Progress::WakingAll(0);
        self.woken.0.clear();
        for worker in &mut self.workers {
            worker.woken.0.clear();
            worker.follow_ups.clear();
        }
    }

    /// Wakes every tile, as if the cells had just appeared on an empty plane. Returns whether that is done.
    fn wake_all(&mut self, budget: Budget) -> Result<bool, Limit> {
        while let Progress::WakingAll(tile) = self.progress {
            if tile == self.map.len() {
                self.first_step = true;
                self.begin_step();
                break;
            }
            if self.map.kinds[tile] != Kind::Unused {
                self.map.back[tile] = Rows::EMPTY;
                self.woken.insert(tile);
                self.wake(tile, Affected::by(&self.map.front[tile]))?;
                self.update_ghosts(tile)?;
            }
            self.progress = Progress::WakingAll(tile + 1);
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

    /// Writes the next generation into the back. Returns whether that is done.
    fn visit_all(&mut self, budget: Budget) -> bool {
        let threads = self.threads.min(self.awake_count / TILES_FOR_A_THREAD).max(1);
        while self.workers.len() < threads {
            self.workers.push(Worker {
                woken: TileSet::default(),
                follow_ups: Vec::new(),
                space: self.kernel.workspace(),
                sparse: 0,
            });
        }
        let workers = &mut self.workers[..threads];
        workers.iter_mut().for_each(|worker| worker.woken.fit(self.map.len()));
        let TileMap { front, back, links, positions, kinds, log, .. } = &mut self.map;
        let (inside, has_dead_border) = (reach(&self.topology), self.edge_copies.is_empty());
        let input = StepInput {
            kernel: &self.kernel,
            generations: self.stride,
            front,
            links,
            positions,
            kinds,
            log,
            inside,
            has_dead_border,
        };
        while let Progress::Visiting(first) = self.progress {
            let rest = &self.awake.0[first..];
            let batch = if self.awake_count <= BATCH { BATCH } else { budget.batch(BATCH).saturating_mul(threads) };
            let words = if self.awake_count <= batch { rest.len() } else { words_holding(batch, rest) };
            threads::visit(&input, first * 64, &rest[..words], &mut back[first * 64..], workers);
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
        let sparse: usize = self.workers.iter_mut().map(|worker| std::mem::take(&mut worker.sparse)).sum();
        self.sparseness = (sparse as f64 / self.awake_count.max(1) as f64).min(1.0);
        let (first, others) = self.workers.split_first_mut().expect("a thread has worked");
        let mut follow_ups = std::mem::take(&mut first.follow_ups);
        std::mem::swap(&mut self.woken, &mut first.woken);
        for worker in others {
            self.woken.take_from(&mut worker.woken);
            follow_ups.append(&mut worker.follow_ups);
        }
        if follow_ups.iter().any(|&(tile, _)| self.leaves_the_plane(tile as usize)) {
            // Single steps find the last generation that fits.
            self.longest_stride = 1;
            if self.stride == 1 {
                return Err(Limit::Coordinates);
            }
            self.set_stride(1);
            return Ok(());
        }
        std::mem::swap(&mut self.map.front, &mut self.map.back);
        self.generation += u64::from(self.stride);
        self.map.log.finish_step();
        if std::mem::take(&mut self.first_step) {
            (0..self.map.len())
                .filter(|&tile| self.awake.contains(tile))
                .for_each(|tile| self.map.log.record_whole_tile(tile));
            self.woken.take_from(&mut self.awake);
        }
        for tile in self.edited.iter() {
            self.map.log.record_whole_tile(tile);
            self.woken.insert(tile);
        }
        self.edited.0.clear();
        for &(tile, affected) in follow_ups.iter().filter(|(_, affected)| *affected != Affected::NONE) {
            self.wake(tile as usize, affected)?;
            self.update_ghosts(tile as usize)?;
        }
        for tile in follow_ups.drain(..).map(|(tile, _)| tile as usize) {
            if !self.woken.contains(tile) && self.map.back[tile].is_empty() && self.map.front[tile].is_empty() {
                self.map.remove(tile);
            }
        }
        self.workers[0].follow_ups = follow_ups;
        self.begin_step();
        Ok(())
    }

    /// Whether the step has brought a cell of this tile to life past the limit of the coordinates.
    fn leaves_the_plane(&self, tile: usize) -> bool {
        self.map.kinds[tile] == Kind::Edge && {
            let window = self.map.positions[tile].window();
            let is_past = |(row, plane): (&u64, &u64)| row & !plane != 0;
            !Rect::PLANE.covers(window)
                && self.map.back[tile].0.iter().zip(&mask(window, Rect::PLANE)[HALO..]).any(is_past)
        }
    }

    /// Wakes the tiles that a change in this tile affects, adding any that are missing.
    pub(super) fn wake(&mut self, tile: usize, affected: Affected) -> Result<(), Limit> {
        if affected != Affected::NONE {
            self.woken.insert(tile);
            self.map.log.record_whole_tile(tile);
        }
        for direction in ones((affected.0 & !Affected::ITSELF).into()) {
            let mut neighbour = self.map.links[tile][direction] as usize;
            if neighbour == MISSING {
                let position = self.map.positions[tile].towards(direction);
                if position.area().intersection(reach(&self.topology)).is_none() {
                    continue;
                }
                neighbour = self.map.find_or_add(position)?;
            }
            self.woken.insert(neighbour);
        }
        Ok(())
    }

    /// Brings the ghosts of a tile's cells up to date.
    pub(super) fn update_ghosts(&mut self, tile: usize) -> Result<(), Limit> {
        if self.map.kinds[tile] != Kind::Edge {
            return Ok(());
        }
        let from = self.map.positions[tile];
        for index in 0..self.edge_copies.len() {
            let Some(piece) = self.edge_copies[index].within(from) else { continue };
            for to in Position::all_in(piece.ghosts()) {
                let old = &self.map.front[self.map.find(to).unwrap_or(MISSING)];
                let flips = piece.corrections((from, &self.map.front[tile]), (to, old));
                let affected = Affected::by(&flips);
                if affected != Affected::NONE {
                    let target = self.map.find_or_add(to)?;
                    self.map.front[target].0.iter_mut().zip(&flips.0).for_each(|(row, flip)| *row ^= flip);
                    self.wake(target, affected)?;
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
