//! The game. One frame, from top to bottom:
//!
//! ```text
//! FixedUpdate   simulation   advances the Grid
//! Update        Input        mouse, keys and touch become Actions and Gestures
//!               Edit         tools and files change the Grid
//!               Playback     run, pause, step
//!               Camera       the Viewport moves
//!               Mirror       sprites and analyses catch up with the Grid
//! PostUpdate    ui           egui draws the controls, which write Actions for the next frame
//! ```

pub mod action;
mod app;
pub mod camera;
pub mod cells;
mod discover;
mod export;
mod files;
pub mod grid;
pub mod input;
pub mod keymap;
mod lab;
mod launch;
pub mod layout;
mod learn;
mod library;
pub mod notice;
pub mod platform;
pub mod remember;
pub mod settings;
pub mod simulation;
pub mod speed;
pub mod tools;
mod ui;
mod welcome;
mod window;

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;

pub use app::play;
pub use launch::Launch;

/// The stages of `Update`, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Frame {
    Input,
    Edit,
    Playback,
    Camera,
    Mirror,
}

/// The whole game. It needs Bevy's time, input, window and image plugins and egui's, but neither a display nor a
/// renderer, so tests run it as it is.
pub fn plugin(app: &mut App) {
    app.configure_sets(Update, (Frame::Input, Frame::Edit, Frame::Playback, Frame::Camera, Frame::Mirror).chain());
    // Nearly all systems wait for the one before, so handing them to other threads would only cost time.
    app.edit_schedule(Update, |schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()));
    app.add_plugins((action::plugin, notice::plugin, settings::plugin, layout::plugin, window::plugin));
    app.add_plugins((grid::plugin, simulation::plugin, input::plugin, tools::plugin, camera::plugin, cells::plugin));
    app.add_plugins((ui::plugin, lab::plugin, library::plugin, export::plugin, learn::plugin, discover::plugin));
    app.add_plugins((platform::plugin, files::plugin, welcome::plugin, launch::plugin));
}
