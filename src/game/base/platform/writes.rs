//! Writing, done beside the game and in the order asked for.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use bevy::prelude::*;
use bevy::tasks::{IoTaskPool, Task, block_on};
use web_time::Instant;

use super::{Inbox, host};
use crate::game::base::{CancelOrder, OnCancel};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Writes>().on_cancel(CancelOrder::Work, |mut writes: ResMut<Writes>| writes.cancel_slow());
}

/// Each write waits for the one before, so an older save can never finish after a newer one. Dropping the queue waits
/// for them all, so the game cannot end in the middle of one.
#[derive(Default)]
pub struct WriteQueue {
    last: Option<Task<()>>,
}

impl WriteQueue {
    pub fn push(&mut self, inbox: &Inbox, write: impl FnOnce(&Inbox) + Send + 'static) {
        if !host::HAS_THREADS {
            return write(inbox);
        }
        let (before, inbox) = (self.last.take(), inbox.clone());
        self.last = Some(IoTaskPool::get().spawn(async move {
            if let Some(before) = before {
                before.await;
            }
            write(&inbox);
        }));
    }

    pub fn is_busy(&self) -> bool {
        self.last.as_ref().is_some_and(|task| !task.is_finished())
    }
}

impl Drop for WriteQueue {
    fn drop(&mut self) {
        self.last.take().map(block_on);
    }
}

/// The queue for what the player asks to have written: files, and large copies.
#[derive(Resource)]
pub struct Writes {
    queue: WriteQueue,
    inbox: Inbox,
    cancellable: Vec<Cancellable>,
}

struct Cancellable {
    label: String,
    began: Instant,
    /// Set when the write ends, or is to end.
    is_over: Arc<AtomicBool>,
}

impl FromWorld for Writes {
    fn from_world(world: &mut World) -> Self {
        Self { queue: default(), inbox: world.resource::<Inbox>().clone(), cancellable: Vec::new() }
    }
}

impl Writes {
    /// A write that is over sooner is not shown, and Esc leaves it alone.
    const SLOW: Duration = Duration::from_millis(300);

    pub fn push(&mut self, write: impl FnOnce(&Inbox) + Send + 'static) {
        self.queue.push(&self.inbox, write);
    }

    /// Adds a write that may take long. It is shown under `label` meanwhile, and should give up once the function that
    /// it is given says so.
    pub fn push_cancellable(&mut self, label: String, write: impl FnOnce(&Inbox, &dyn Fn() -> bool) + Send + 'static) {
        let is_over = Arc::new(AtomicBool::new(false));
        self.cancellable.retain(Cancellable::is_unfinished);
        self.cancellable.push(Cancellable { label, began: Instant::now(), is_over: is_over.clone() });
        self.push(move |inbox| {
            write(inbox, &|| is_over.load(Ordering::Relaxed));
            is_over.store(true, Ordering::Relaxed);
        });
    }

    pub fn is_busy(&self) -> bool {
        self.queue.is_busy()
    }

    /// The label of the write that is taking long, and for how long it has.
    pub fn slow(&self) -> Option<(&str, Duration)> {
        self.first_slow().map(|write| (write.label.as_str(), write.began.elapsed()))
    }

    fn first_slow(&self) -> Option<&Cancellable> {
        self.cancellable.iter().find(|write| write.is_unfinished()).filter(|write| write.began.elapsed() >= Self::SLOW)
    }

    fn cancel_slow(&mut self) -> bool {
        self.first_slow().inspect(|write| write.is_over.store(true, Ordering::Relaxed)).is_some()
    }
}

impl Cancellable {
    fn is_unfinished(&self) -> bool {
        !self.is_over.load(Ordering::Relaxed)
    }
}
