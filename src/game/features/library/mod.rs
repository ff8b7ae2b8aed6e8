//! The library: built-in patterns, the player's own, and those in a folder.

mod collection;
mod own;
mod panel;
mod preview;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((collection::plugin, panel::plugin, own::plugin));
}
