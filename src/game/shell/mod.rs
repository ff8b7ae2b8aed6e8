//! The controls around the board. They lay out the actions, tools and panels that have been registered, and know no
//! feature by name.

mod busy;
mod dock;
mod drawer;
mod help;
mod menu;
mod palette;
mod rail;
mod status;
mod toasts;
mod top_bar;
mod window;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((window::plugin, top_bar::plugin, rail::plugin, dock::plugin, drawer::plugin));
    app.add_plugins((status::plugin, toasts::plugin, busy::plugin, palette::plugin, help::plugin));
}
