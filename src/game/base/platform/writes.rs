//! Writes to the disk, done beside the game and in the order asked for.

use bevy::prelude::*;
use bevy::tasks::{IoTaskPool, Task, block_on};

use super::{Inbox, host};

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

/// The queue for the player's own files.
#[derive(Resource)]
pub struct Writes {
    queue: WriteQueue,
    inbox: Inbox,
}

impl FromWorld for Writes {
    fn from_world(world: &mut World) -> Self {
        Self { queue: default(), inbox: world.resource::<Inbox>().clone() }
    }
}

impl Writes {
    pub fn push(&mut self, write: impl FnOnce(&Inbox) + Send + 'static) {
        self.queue.push(&self.inbox, write);
    }
}
