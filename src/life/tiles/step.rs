//! One step of all tiles: choose its stride, visit those that are awake, and wake those that it has disturbed.

use super::atlas::{Atlas, Kind, TileSet, VOID};
use super::tile::{Alarm, HALO, Place, Rows, stencil};
use super::visit::{Notes, Scene};
use super::{BATCH, Progress, TILES_FOR_A_THREAD, Tiles, crew};
use crate::life::snapshot::ones;
use crate::life::{Budget, Limit, Rect, Topology};

impl Tiles {
    pub(super) fn run(&mut self, target: u64, budget: Budget) -> Result<(), Limit> {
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

    pub(super) fn set_stride(&mut self, stride: u32) {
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
