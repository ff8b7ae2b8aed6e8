//! The one way into the game from outside its frames: from another thread, or from the page.

use std::sync::{Arc, Mutex};

use bevy::ecs::world::CommandQueue;
use bevy::prelude::*;
use bevy::tasks::IoTaskPool;

use super::{Waker, host};
use crate::game::base::Stage;
use crate::locks::lock;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Inbox>().add_systems(Update, deliver.after(Stage::Input).before(Stage::React));
}

/// Queues commands for the next frame, and wakes the game for them.
#[derive(Resource, Clone)]
pub struct Inbox {
    queue: Arc<Mutex<CommandQueue>>,
    waker: Waker,
}

impl FromWorld for Inbox {
    fn from_world(world: &mut World) -> Self {
        Self { queue: default(), waker: world.resource::<Waker>().clone() }
    }
}

impl Inbox {
    pub fn trigger(&self, event: impl for<'a> Event<Trigger<'a>: Default>) {
        self.send(|world| world.trigger(event));
    }

    /// Has `system` run once, with `input`.
    pub fn run<T: Send + 'static, M: 'static>(&self, system: impl IntoSystem<In<T>, (), M> + Send + 'static, input: T) {
        self.send(|world| world.commands().run_system_cached_with(system, input));
    }

    /// Does work that waits for the disk: on Bevy's task pool, or in a browser at once. It answers through the inbox.
    pub fn spawn(&self, work: impl FnOnce(&Self) + Send + 'static) {
        let inbox = self.clone();
        if host::HAS_THREADS {
            IoTaskPool::get().spawn(async move { work(&inbox) }).detach();
        } else {
            work(&inbox);
        }
    }

    fn send(&self, command: impl FnOnce(&mut World) + Send + 'static) {
        lock(&self.queue).push(command);
        self.waker.wake();
    }
}

fn deliver(inbox: Res<Inbox>, mut commands: Commands) {
    commands.append(&mut lock(&inbox.queue));
}
