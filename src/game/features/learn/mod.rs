//! Lessons and puzzles. Each is played on a board of its own, while the player's waits.

mod marks;
mod panel;
mod session;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((session::plugin, marks::plugin, panel::plugin));
}
