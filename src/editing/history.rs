//! Undo and redo: whole states of the board, the oldest forgotten when they outgrow a memory budget.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use rustc_hash::FxHashSet;

use super::frame::Frame;
use super::timeline::Timeline;
use crate::formats::About;

/// The most steps that can be undone.
const MAX_STEPS: usize = 1000;

/// Tells one piece of work from another. Opening and clearing begin a new one; undoing them brings the old one back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BoardId(u64);

impl BoardId {
    fn new() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// All that a board knows besides its present cells.
#[derive(Clone, Debug)]
pub(super) struct Story {
    pub id: BoardId,
    pub start: Arc<Frame>,
    pub about: Arc<About>,
    pub timeline: Timeline,
    /// Whether it holds work that is in no file.
    pub edited: bool,
}

impl Story {
    /// The story of a board that has just been opened at `frame`.
    pub fn new(frame: Arc<Frame>, about: About) -> Self {
        let timeline = Timeline::new(frame.clone());
        Self { id: BoardId::new(), start: frame, about: Arc::new(about), timeline, edited: false }
    }
}

/// A state to return to.
#[derive(Clone, Debug)]
pub(super) struct Step {
    pub frame: Arc<Frame>,
    pub story: Story,
}

impl Step {
    /// The bytes of those parts whose addresses are not yet in `counted`, which gains them.
    fn unshared_memory(&self, counted: &mut FxHashSet<usize>) -> usize {
        let timeline = &self.story.timeline;
        let frames = [&self.frame, &self.story.start, &timeline.origin];
        let frames = frames.iter().filter(|frame| counted.insert(Arc::as_ptr(frame).addr()));
        let mut bytes = frames.map(|frame| frame.memory()).sum::<usize>() + size_of_val(&timeline.changes[..]);
        // Timelines that share a change share all those before it.
        let changes = timeline.changes.iter().rev().take_while(|change| counted.insert(Arc::as_ptr(change).addr()));
        bytes += changes.map(|change| change.memory).sum::<usize>();
        bytes + if counted.insert(timeline.curve().as_ptr().addr()) { size_of_val(timeline.curve()) } else { 0 }
    }
}

/// The steps behind and ahead of the present, each list with the nearest last.
#[derive(Debug)]
pub(super) struct History {
    pub undo: VecDeque<Step>,
    pub redo: VecDeque<Step>,
    budget: usize,
}

impl History {
    pub fn new(budget: usize) -> Self {
        Self { undo: VecDeque::new(), redo: VecDeque::new(), budget }
    }

    /// Records the state before a new step. That step can always be undone, whatever its size.
    pub fn push(&mut self, step: Step) {
        self.redo.clear();
        self.undo.push_back(step);
        let affordable = running_memory(self.undo.iter().rev()).take_while(|&bytes| bytes <= self.budget).count();
        self.undo.drain(..self.undo.len() - affordable.clamp(1, MAX_STEPS));
    }

    pub fn memory(&self) -> usize {
        running_memory(self.undo.iter().chain(&self.redo)).last().unwrap_or(0)
    }

    /// Notes that the file of board `id` now differs from every state of it here.
    pub fn mark_all_edited(&mut self, id: BoardId) {
        self.undo.iter_mut().chain(&mut self.redo).for_each(|step| step.story.edited |= step.story.id == id);
    }
}

/// The memory of the first step, of the first two, and so on.
fn running_memory<'a>(steps: impl Iterator<Item = &'a Step>) -> impl Iterator<Item = usize> {
    steps.scan((FxHashSet::default(), 0_usize), |(counted, total), step| {
        *total = total.saturating_add(step.unshared_memory(counted));
        Some(*total)
    })
}
