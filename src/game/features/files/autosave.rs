//! Keeps the player's board, view and settings, soon after each change and at the end.

use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;
use bevy::window::{ExitSystems, WindowFocused};

use crate::editing::DocumentId;
use crate::game::base::{Home, Inbox, Notice, Recording, Remembered, Waker, WriteQueue};
use crate::game::board::{Grid, GridChanged, Playback, Sandbox, Temporary, Viewport};
use crate::store::{Autosave, Camera, Save};

/// How long after a change it is written.
const DELAY: Duration = Duration::from_secs(2);
/// How often a board that only runs is taken.
const RUNNING_DELAY: Duration = Duration::from_secs(3);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Offered>().add_systems(PreStartup, (load_settings, start_writer)).add_observer(note_edit);
    let offers = (offer_board.run_if(is_worth_keeping), offer_settings.run_if(resource_changed::<Remembered>));
    app.add_systems(Last, (offers, hurry_when_leaving, write_when_due).chain().after(Recording).after(ExitSystems));
}

/// What the autosave has been given.
#[derive(Resource, Default)]
pub(super) struct Offered {
    pub board: Option<OfferedBoard>,
    is_edited_since: bool,
    /// Whether there is anything that is not yet on its way to the disk.
    is_unwritten: bool,
}

pub(super) struct OfferedBoard {
    pub id: DocumentId,
    pub revision: u64,
    pub save: Save,
    pub time: Duration,
}

/// Writes what has been offered. It does so once more when it is dropped, which is however the game ends.
#[derive(Resource)]
struct Writer {
    autosave: Arc<Autosave>,
    queue: WriteQueue,
    due: Option<Duration>,
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.autosave.close().iter().for_each(|problem| error!("{problem}"));
    }
}

fn start_writer(home: Res<Home>, mut commands: Commands) {
    commands.insert_resource(Writer { autosave: home.autosave.clone(), queue: default(), due: None });
}

pub(super) fn load_settings(home: Res<Home>, mut remembered: ResMut<Remembered>, mut commands: Commands) {
    let mut problems = Vec::new();
    remembered.0 = home.autosave.load_values(&mut problems);
    problems.iter().for_each(|problem| commands.trigger(Notice::error(problem)));
}

fn note_edit(change: On<GridChanged>, mut offered: ResMut<Offered>) {
    offered.is_edited_since |= change.is_by_player();
}

fn is_worth_keeping(grid: Res<Grid>, sandbox: Res<Sandbox>, temporary: Res<Temporary>) -> bool {
    !sandbox.is_set_aside() && temporary.0 != Some(grid.document().id())
}

/// Offering costs next to nothing, and lets a page that is closed without warning still write the very last change.
fn offer_board(
    grid: Res<Grid>,
    viewport: Res<Viewport>,
    playback: Res<Playback>,
    home: Res<Home>,
    time: Res<Time<Real>>,
    exits: MessageReader<AppExit>,
    mut offered: ResMut<Offered>,
) {
    let (document, now) = (grid.document(), time.elapsed());
    let Viewport { centre, fraction, zoom, .. } = *viewport;
    let camera = Camera { centre: (centre.x, centre.y), fraction: fraction.into(), zoom };
    let only_runs = playback.is_moving() && !offered.is_edited_since && exits.is_empty();
    let save = match offered.board.as_ref().filter(|last| last.id == document.id()) {
        Some(last) if only_runs && now - last.time < RUNNING_DELAY => return,
        Some(last) if last.revision == document.revision() && last.save.edited == document.is_edited() => {
            if last.save.camera == camera {
                return;
            }
            Save { camera, ..last.save.clone() }
        }
        _ => Save::of(document, camera),
    };
    home.autosave.offer(document.id(), save.clone());
    let board = OfferedBoard { id: document.id(), revision: document.revision(), save, time: now };
    *offered = Offered { board: Some(board), is_edited_since: false, is_unwritten: true };
}

fn offer_settings(remembered: Res<Remembered>, home: Res<Home>, mut offered: ResMut<Offered>) {
    home.autosave.offer_values(remembered.0.clone());
    offered.is_unwritten = true;
}

/// A player who turns to another window may be about to shut the machine down, of which Windows tells the game nothing.
fn hurry_when_leaving(
    mut focus: MessageReader<WindowFocused>,
    exits: MessageReader<AppExit>,
    offered: Res<Offered>,
    mut writer: ResMut<Writer>,
) {
    let is_leaving = focus.read().filter(|window| !window.focused).count() > 0 || !exits.is_empty();
    if is_leaving && (offered.is_unwritten || writer.due.is_some()) {
        writer.due = Some(Duration::ZERO);
    }
}

fn write_when_due(
    mut offered: ResMut<Offered>,
    mut writer: ResMut<Writer>,
    inbox: Res<Inbox>,
    time: Res<Time<Real>>,
    waker: Res<Waker>,
) {
    if std::mem::take(&mut offered.is_unwritten) {
        writer.due.get_or_insert(time.elapsed() + DELAY);
    }
    let Some(due) = writer.due else { return };
    if due > time.elapsed() || writer.queue.is_busy() {
        return waker.wake_soon();
    }
    let autosave = writer.autosave.clone();
    writer.due = None;
    writer.queue.push(&inbox, move |inbox| flush(&autosave, inbox));
}

/// Writes what has been offered, and tells the player what could not be written.
pub(super) fn flush(autosave: &Autosave, inbox: &Inbox) {
    autosave.flush().iter().for_each(|problem| inbox.trigger(Notice::error(problem)));
}
