//! Opens the window and runs the game in it.

use bevy::log::{Level, LogPlugin};
use bevy::platform::time::Instant;
use bevy::prelude::*;
use bevy::time::{TimeSystems, TimeUpdateStrategy};
use bevy_egui::EguiPlugin;

use super::Launch;
use super::platform::host;

/// These report every back end or service that they try and do without; none of that is the player's concern.
const QUIET: &str = "wgpu_hal=off,rfd=off,bevy_egui=off,sctk_adwaita=off";

/// Plays until the window is closed.
pub fn play(mut launch: Launch) -> AppExit {
    let window = Window { title: "Lifeboat".into(), ..host::window() };
    let plugins = DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }).set(LogPlugin {
        level: Level::ERROR,
        filter: QUIET.into(),
        ..default()
    });
    launch.link = launch.link.or(host::address().filter(|address| address.contains('#')));
    let mut app = App::new();
    host::install(&mut app, plugins);
    app.add_systems(First, read_clock.before(TimeSystems));
    app.insert_resource(launch).add_plugins((EguiPlugin::default(), super::plugin)).run()
}

/// Bevy dates a frame by the end of the one before, which after a sleep is long ago. A press would seem that old.
fn read_clock(mut strategy: ResMut<TimeUpdateStrategy>) {
    *strategy = TimeUpdateStrategy::ManualInstant(Instant::now());
}
