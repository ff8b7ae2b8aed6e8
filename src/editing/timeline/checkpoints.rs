//! Boards kept along the timeline, so that going back recomputes little. They are only a cache: losing one costs
//! time, never correctness. When memory runs out they thin, staying densest around the playhead.

use std::sync::Arc;

use super::keyframe::Keyframe;
use super::{SegmentId, Timeline};

/// More checkpoints than this would cost more to search and thin than they save.
const MAX_CHECKPOINTS: usize = 1024;

#[derive(Debug)]
struct Checkpoint {
    keyframe: Arc<Keyframe>,
    segment: Option<SegmentId>,
}

impl Checkpoint {
    /// Whether `timeline` passes through this board. One that does not may serve again after an undo.
    fn lies_on(&self, timeline: &Timeline) -> bool {
        timeline.segment_at(self.keyframe.generation) == self.segment
    }
}

/// Checkpoints in order of generation, within a memory budget.
#[derive(Debug)]
pub(in crate::editing) struct Checkpoints {
    kept: Vec<Checkpoint>,
    budget: usize,
}

impl Checkpoints {
    pub fn new(budget: usize) -> Self {
        Self { kept: Vec::new(), budget }
    }

    pub fn memory(&self) -> usize {
        self.kept.iter().map(|checkpoint| checkpoint.keyframe.memory()).sum()
    }

    /// The boards known on `timeline` up to `generation`, latest first, ending with its origin.
    pub fn until<'a>(&'a self, generation: u64, timeline: &'a Timeline) -> impl Iterator<Item = &'a Arc<Keyframe>> {
        let earlier = &self.kept[..self.kept.partition_point(|kept| kept.keyframe.generation <= generation)];
        earlier.iter().rev().filter(|kept| kept.lies_on(timeline)).map(|kept| &kept.keyframe).chain([&timeline.origin])
    }

    /// Keeps `keyframe`, which is the board under the playhead of `timeline`.
    pub fn keep(&mut self, keyframe: Arc<Keyframe>, timeline: &Timeline) {
        let playhead = keyframe.generation;
        let known = self.until(playhead, timeline).next().is_some_and(|latest| latest.generation == playhead);
        if known || keyframe.memory() > self.budget {
            return;
        }
        let index = self.kept.partition_point(|kept| kept.keyframe.generation <= playhead);
        self.kept.insert(index, Checkpoint { keyframe, segment: timeline.segment_at(playhead) });
        while self.kept.len() > MAX_CHECKPOINTS || self.memory() > self.budget {
            let stray = self.kept.iter().position(|kept| !kept.lies_on(timeline));
            self.kept.remove(stray.unwrap_or_else(|| self.least_useful(playhead, timeline)));
        }
    }

    /// The checkpoint whose loss leaves the smallest gap, for its distance from the playhead.
    fn least_useful(&self, playhead: u64, timeline: &Timeline) -> usize {
        let generation = |index: usize| self.kept.get(index).map(|kept| kept.keyframe.generation);
        let loss = |index: usize| {
            let before = index.checked_sub(1).and_then(generation).unwrap_or(timeline.first());
            let after = generation(index + 1).unwrap_or(timeline.last());
            let distance = self.kept[index].keyframe.generation.abs_diff(playhead);
            (after.abs_diff(before) as f64 + 1.0) / (distance as f64 + 1.0)
        };
        (0..self.kept.len()).min_by(|&a, &b| loss(a).total_cmp(&loss(b))).unwrap_or(0)
    }
}
