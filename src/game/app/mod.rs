//! Opens the window and runs the game in it.

use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy_egui::EguiPlugin;

use super::Launch;

#[cfg(not(target_arch = "wasm32"))]
mod desktop;

/// Plays until the window is closed.
pub fn play(launch: Launch) -> AppExit {
    let window =
        Window { title: "Lifeboat".into(), name: Some("lifeboat".into()), resolution: (1280, 720).into(), ..default() };
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        // Drivers report every back end that they try and drop; none of that is the player's concern.
        .set(LogPlugin { level: Level::ERROR, filter: "wgpu_hal=off".into(), ..default() });
    let mut app = App::new();
    #[cfg(not(target_arch = "wasm32"))]
    app.add_plugins((desktop::prepare(plugins), desktop::plugin));
    #[cfg(target_arch = "wasm32")]
    app.add_plugins(plugins);
    app.insert_resource(launch).add_plugins((EguiPlugin::default(), super::plugin)).run()
}
