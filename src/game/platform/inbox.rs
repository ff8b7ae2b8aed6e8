//! How news reaches the game from outside its frames: from another thread, or from the page.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy::winit::{EventLoopProxy, EventLoopProxyWrapper, WinitUserEvent};

use super::host;
use crate::game::Frame;
use crate::locks::lock;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Inbox>()
        .add_systems(Update, deliver.after(super::paste).after(Frame::Input).before(Frame::Edit));
    app.add_systems(Last, stay_awake);
}

type Letter = Box<dyn FnOnce(&mut World) + Send>;

#[derive(Resource, Clone)]
pub(in crate::game) struct Inbox {
    letters: Arc<Mutex<Vec<Letter>>>,
    waker: Option<EventLoopProxy<WinitUserEvent>>,
    duties: Arc<AtomicUsize>,
}

impl FromWorld for Inbox {
    fn from_world(world: &mut World) -> Self {
        let waker = world.get_resource::<EventLoopProxyWrapper>().map(|proxy| (**proxy).clone());
        Self { letters: default(), waker, duties: default() }
    }
}

impl Inbox {
    /// Has the message written in the next frame, and wakes the game for it.
    pub fn post(&self, message: impl Message) {
        let letter: Letter = Box::new(|world| _ = world.write_message(message));
        lock(&self.letters).push(letter);
        self.wake();
    }

    pub(super) fn wake(&self) {
        // The only failure is an event loop that has already ended.
        let _ = self.waker.as_ref().map(|waker| waker.send_event(WinitUserEvent::WakeUp));
    }

    /// Does slow work beside the game, where the host has threads.
    pub fn errand(&self, work: impl FnOnce(&Self) + Send + 'static) {
        let inbox = self.clone();
        host::spawn(move || work(&inbox));
    }

    /// An errand that the game must not end in the middle of.
    pub fn duty(&self, work: impl FnOnce(&Self) + Send + 'static) {
        struct Done(Arc<AtomicUsize>);
        impl Drop for Done {
            fn drop(&mut self) {
                self.0.fetch_sub(1, Ordering::SeqCst);
            }
        }
        self.duties.fetch_add(1, Ordering::SeqCst);
        let done = Done(self.duties.clone());
        self.errand(move |inbox| {
            let _done = done;
            work(inbox);
        });
    }

    pub fn has_duties(&self) -> bool {
        self.duties.load(Ordering::SeqCst) > 0
    }
}

fn deliver(world: &mut World) {
    let letters = std::mem::take(&mut *lock(&world.resource::<Inbox>().letters));
    letters.into_iter().for_each(|letter| letter(world));
}

/// In a browser, a call to wake that is made during a frame is lost.
fn stay_awake(inbox: Res<Inbox>, mut redraw: MessageWriter<RequestRedraw>) {
    if !lock(&inbox.letters).is_empty() {
        redraw.write(RequestRedraw);
    }
}
