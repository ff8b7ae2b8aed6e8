//! The controls, drawn with egui. Each is a system that takes a [`Gui`], reads resources and asks for actions.

mod about;
mod buttons;
mod cards;
mod commands;
mod dock;
mod go_to;
mod gui;
mod help;
mod menu;
mod overlay;
mod preferences;
mod question;
mod rail;
mod rule;
mod status;
mod theme;
mod thumbnail;
mod timeline;
mod toasts;
mod tool_options;
mod top_bar;
mod widgets;
mod world;

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

pub(super) use gui::Gui;
pub(super) use question::Question;
pub(super) use theme::{colour, strong};
pub(super) use widgets::was_entered;

/// The stages of `EguiPrimaryContextPass`, from the bottom up.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Layer {
    /// Grid lines and the world's edge.
    Board,
    /// Highlights, labels and rulers.
    Overlay,
    Bars,
    Panels,
    Sheets,
}

pub(super) fn plugin(app: &mut App) {
    let layers = (Layer::Board, Layer::Overlay, Layer::Bars, Layer::Panels, Layer::Sheets);
    app.configure_sets(EguiPrimaryContextPass, layers.chain().run_if(resource_exists::<theme::Screen>));
    // All of them draw into one context, and the order of drawing must not change from frame to frame.
    app.edit_schedule(EguiPrimaryContextPass, |schedule| {
        schedule.set_executor(SingleThreadedExecutor::new());
    });
    app.add_plugins((gui::plugin, theme::plugin, overlay::plugin, toasts::plugin, status::plugin));
    app.add_plugins((top_bar::plugin, rail::plugin, tool_options::plugin, dock::plugin));
    app.add_plugins((rule::plugin, world::plugin, about::plugin, preferences::plugin));
    app.add_plugins((help::plugin, commands::plugin, go_to::plugin));
}
