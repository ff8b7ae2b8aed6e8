//! The order of one frame.
//!
//! ```text
//! FixedUpdate   the simulation advances the Grid
//! Update        Stage::Input     mouse, keys, touch and the inbox become actions and gestures, which take effect
//!               Stage::React     features answer what has changed, and collect their jobs
//!               Stage::Camera    the Viewport moves
//!               Stage::Mirror    sprites and buttons catch up with the Grid
//! PostUpdate    Layer::*         egui draws; its buttons ask for actions in the next frame
//! ```

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

/// The stages of `Update`, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    Input,
    React,
    Camera,
    Mirror,
}

/// The stages of `EguiPrimaryContextPass`, from the bottom up.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Layer {
    /// Grid lines and the world's edge.
    Board,
    /// Highlights, labels and rulers.
    Overlay,
    Bars,
    Drawer,
    Dialogs,
}

pub(super) fn plugin(app: &mut App) {
    app.configure_sets(Update, (Stage::Input, Stage::React, Stage::Camera, Stage::Mirror).chain());
    let layers = (Layer::Board, Layer::Overlay, Layer::Bars, Layer::Drawer, Layer::Dialogs);
    app.configure_sets(EguiPrimaryContextPass, layers.chain().run_if(super::gui::is_ready));
    // Nearly all systems wait for the one before, so handing them to other threads would only cost time.
    app.edit_schedule(Update, |schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()));
    // All of these draw into one context, and the order of drawing must not change from frame to frame.
    app.edit_schedule(EguiPrimaryContextPass, |schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()));
}
