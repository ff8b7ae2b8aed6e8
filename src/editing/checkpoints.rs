//! Boards kept along the timeline, so that going back recomputes little. They are only a cache: losing one costs
//! time, never correctness. When memory runs out they thin, staying densest around the playhead.

use std::sync::Arc;

use super::frame::Frame;
use super::timeline::{Era, Timeline};

/// More checkpoints than this would cost more to search and thin than they save.
const MAX_CHECKPOINTS: usize = 1024;

#[derive(Debug)]
struct Checkpoint {
    frame: Arc<Frame>,
    era: Option<Era>,
}

impl Checkpoint {
    /// Whether `timeline` passes through this board. One that does not may serve again after an undo.
    fn lies_on(&self, timeline: &Timeline) -> bool {
        timeline.era_at(self.frame.generation) == self.era
    }
}

/// Checkpoints in order of generation, within a memory budget.
#[derive(Debug)]
pub(super) struct Checkpoints {
    kept: Vec<Checkpoint>,
    budget: usize,
}

impl Checkpoints {
    pub fn new(budget: usize) -> Self {
        Self { kept: Vec::new(), budget }
    }

    pub fn memory(&self) -> usize {
        self.kept.iter().map(|checkpoint| checkpoint.frame.memory()).sum()
    }

    /// The boards known on `timeline` up to `generation`, latest first, ending with its origin.
    pub fn until<'a>(&'a self, generation: u64, timeline: &'a Timeline) -> impl Iterator<Item = &'a Arc<Frame>> {
        let earlier = &self.kept[..self.kept.partition_point(|kept| kept.frame.generation <= generation)];
        earlier.iter().rev().filter(|kept| kept.lies_on(timeline)).map(|kept| &kept.frame).chain([&timeline.origin])
    }

    /// Keeps `frame`, which is the board under the playhead of `timeline`.
    pub fn keep(&mut self, frame: Arc<Frame>, timeline: &Timeline) {
        let playhead = frame.generation;
        let known = self.until(playhead, timeline).next().is_some_and(|latest| latest.generation == playhead);
        if known || frame.memory() > self.budget {
            return;
        }
        let index = self.kept.partition_point(|kept| kept.frame.generation <= playhead);
        self.kept.insert(index, Checkpoint { frame, era: timeline.era_at(playhead) });
        while self.kept.len() > MAX_CHECKPOINTS || self.memory() > self.budget {
            let stray = self.kept.iter().position(|kept| !kept.lies_on(timeline));
            self.kept.remove(stray.unwrap_or_else(|| self.least_missed(playhead, timeline)));
        }
    }

    /// The checkpoint whose loss leaves the smallest gap, for its distance from the playhead.
    fn least_missed(&self, playhead: u64, timeline: &Timeline) -> usize {
        let generation = |index: usize| self.kept.get(index).map(|kept| kept.frame.generation);
        let loss = |index: usize| {
            let before = index.checked_sub(1).and_then(generation).unwrap_or(timeline.first());
            let after = generation(index + 1).unwrap_or(timeline.last());
            let distance = self.kept[index].frame.generation.abs_diff(playhead);
            (after.abs_diff(before) as f64 + 1.0) / (distance as f64 + 1.0)
        };
        (0..self.kept.len()).min_by(|&a, &b| loss(a).total_cmp(&loss(b))).unwrap_or(0)
    }
}
