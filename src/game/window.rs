//! The window's title and mode, and when it sleeps. The game draws a frame only when something asks for one.

use std::time::Duration;

use bevy::prelude::*;
use bevy::window::{PrimaryWindow, RequestRedraw, WindowEvent, WindowMode};
use bevy::winit::{UpdateMode, WinitSettings};

use super::Frame;
use super::action::{Action, asked};
use super::grid::Grid;
use super::notice::Notice;
use super::simulation::Playback;

const DOZE: Duration = Duration::from_millis(250);
const SLEEP: Duration = Duration::from_secs(60);

pub(super) fn plugin(app: &mut App) {
    app.add_message::<PollSoon>().init_resource::<WinitSettings>();
    app.add_systems(Update, (write_title, switch_mode.run_if(asked(Action::FullScreen))).in_set(Frame::Mirror));
    app.add_systems(Last, (follow_up, choose_sleep));
}

/// Write this in every frame that waits for something other than input, such as a timer or a dialog: another frame
/// then comes within a quarter of a second. For the very next frame, write [`RequestRedraw`].
#[derive(Message)]
pub(super) struct PollSoon;

fn write_title(mut window: Single<&mut Window, With<PrimaryWindow>>, grid: Res<Grid>, playback: Res<Playback>) {
    let (name, universe) = (grid.name(), grid.universe());
    let title = match playback.is_running() {
        true => format!("{name} · running · Lifeboat"),
        false => {
            format!("{name} · generation {} · population {} · Lifeboat", universe.generation(), universe.population())
        }
    };
    if window.title != title {
        window.title = title;
    }
}

fn switch_mode(mut window: Single<&mut Window, With<PrimaryWindow>>) {
    window.mode = match window.mode {
        WindowMode::Windowed => WindowMode::BorderlessFullscreen(MonitorSelection::Current),
        _ => WindowMode::Windowed,
    };
}

/// Panels are drawn last, so what a click on one does is seen a frame later.
fn follow_up(
    mut events: MessageReader<WindowEvent>,
    mut actions: MessageReader<Action>,
    mut notices: MessageReader<Notice>,
    (grid, mut drawn): (Res<Grid>, Local<u64>),
    mut redraw: MessageWriter<RequestRedraw>,
) {
    // Raw motion arrives from anywhere on the desktop.
    let input = events.read().filter(|event| !matches!(event, WindowEvent::MouseMotion(_))).count();
    let revision = grid.history().revisions;
    if input + actions.read().count() + notices.read().count() > 0 || *drawn != revision {
        *drawn = revision;
        redraw.write(RequestRedraw);
    }
}

fn choose_sleep(mut polls: MessageReader<PollSoon>, mut settings: ResMut<WinitSettings>) {
    let mode = UpdateMode::reactive_low_power(if polls.read().count() > 0 { DOZE } else { SLEEP });
    *settings = WinitSettings { focused_mode: mode, unfocused_mode: mode };
}
