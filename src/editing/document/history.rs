//! Undo and redo: whole states of the board, the oldest forgotten when they outgrow a memory budget.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use rustc_hash::FxHashSet;

use crate::editing::timeline::{Keyframe, Timeline};
use crate::formats::About;
use crate::life::Rect;

/// The most steps that can be undone.
const MAX_STEPS: usize = 1000;

/// Identifies a pattern that is being worked on. Opening and clearing give a new id, and undoing them the old one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DocumentId(u64);

impl DocumentId {
    fn new() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// Everything in a document except its present cells.
#[derive(Clone, Debug)]
pub(super) struct Metadata {
    pub id: DocumentId,
    pub start: Arc<Keyframe>,
    pub about: Arc<About>,
    pub timeline: Timeline,
    /// Whether it holds work that is in no file.
    pub edited: bool,
}

impl Metadata {
    /// The metadata of a board that has just been opened at `keyframe`.
    pub fn new(keyframe: Arc<Keyframe>, about: About) -> Self {
        let timeline = Timeline::new(keyframe.clone());
        Self { id: DocumentId::new(), start: keyframe, about: Arc::new(about), timeline, edited: false }
    }
}

/// A state to return to.
#[derive(Clone, Debug)]
pub(super) struct Step {
    pub keyframe: Arc<Keyframe>,
    pub metadata: Metadata,
    /// For an edit of a selection: where the selection is in this state, and where it is on the step's other side.
    pub selections: Option<(Rect, Rect)>,
}

impl Step {
    /// The bytes that this step adds. `counted` holds the addresses of parts already counted, and gains this step's.
    fn unshared_memory(&self, counted: &mut FxHashSet<usize>) -> usize {
        let timeline = &self.metadata.timeline;
        let keyframes = [&self.keyframe, &self.metadata.start, &timeline.origin];
        let keyframes = keyframes.iter().filter(|keyframe| counted.insert(Arc::as_ptr(keyframe).addr()));
        let mut bytes = keyframes.map(|keyframe| keyframe.memory()).sum::<usize>() + size_of_val(&timeline.changes[..]);
        // Timelines that share a change share all those before it.
        let changes = timeline.changes.iter().rev().take_while(|change| counted.insert(Arc::as_ptr(change).addr()));
        bytes += changes.map(|change| change.memory).sum::<usize>();
        bytes + if counted.insert(timeline.curve().as_ptr().addr()) { size_of_val(timeline.curve()) } else { 0 }
    }
}

/// The steps behind and ahead of the present, each list with the nearest last.
#[derive(Debug)]
pub(super) struct UndoHistory {
    pub undo: VecDeque<Step>,
    pub redo: VecDeque<Step>,
    budget: usize,
}

impl UndoHistory {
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
    pub fn mark_all_edited(&mut self, id: DocumentId) {
        self.undo.iter_mut().chain(&mut self.redo).for_each(|step| step.metadata.edited |= step.metadata.id == id);
    }
}

/// The memory of the first step, of the first two, and so on.
fn running_memory<'a>(steps: impl Iterator<Item = &'a Step>) -> impl Iterator<Item = usize> {
    steps.scan((FxHashSet::default(), 0_usize), |(counted, total), step| {
        *total = total.saturating_add(step.unshared_memory(counted));
        Some(*total)
    })
}
