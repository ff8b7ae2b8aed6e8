//! Input systems. They only record what the player means, as [`Action`](super::action::Action)s and [`Gesture`]s, and
//! keep from the board whatever is meant for a panel.
//!
//! All of them read the window's events in the order in which they came, so a drag, or a key with its modifier, that
//! begins and ends within one frame is not lost.

mod keyboard;
mod mouse;
mod touch;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{self, Pos2, Vec2};
use bevy_egui::{EguiContext, PrimaryEguiContext};

use super::Frame;
pub(super) use keyboard::{HeldKeys, Rebinding};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Gesture>().init_resource::<Pointer>().init_resource::<HeldKeys>().init_resource::<Rebinding>();
    app.init_resource::<Grip>();
    app.add_systems(Update, (keyboard::read, mouse::read, touch::read).chain().in_set(Frame::Input));
}

/// What a mouse, a touchpad or fingers do on the board.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub(super) enum Gesture {
    /// The tool goes down.
    Press(Pos2),
    Drag(Pos2),
    Release,
    /// The press turns out to have been the start of a pinch, and should leave nothing behind.
    Abandon,
    Pan(Vec2),
    /// A zoom in steps, to be smoothed.
    Wheel {
        about: Pos2,
        factor: f64,
    },
    /// A zoom that follows the fingers.
    Pinch {
        about: Pos2,
        factor: f64,
    },
}

/// What input needs to know of the tool in hand, to tell what the player means.
#[derive(Resource, Default)]
pub(super) struct Grip {
    /// Whether a plain drag pans.
    pub pans: bool,
    /// Whether it shows something under the pointer without a press.
    pub hovers: bool,
    pub has_selection: bool,
}

#[derive(Resource, Default, PartialEq)]
pub struct Pointer {
    /// Where on the board the pointer is, or a finger last was; `None` over a panel and outside the window.
    pub position: Option<Pos2>,
}

/// Asks egui what is its own. `EguiWantsInput` would answer for where the pointer was a frame ago.
#[derive(SystemParam)]
struct Panels<'w, 's> {
    context: Single<'w, 's, &'static mut EguiContext, With<PrimaryEguiContext>>,
}

impl Panels<'_, '_> {
    fn ctx(&mut self) -> &egui::Context {
        self.context.get_mut()
    }

    /// A menu or a sheet is open, and takes all input until it closes.
    fn are_modal(&mut self) -> bool {
        egui::Popup::is_any_open(self.ctx()) || self.ctx().memory(|memory| memory.top_modal_layer().is_some())
    }

    fn cover(&mut self, point: Pos2) -> bool {
        self.are_modal() || self.ctx().layer_id_at(point).is_some_and(|layer| layer.order != egui::Order::Background)
    }
}
