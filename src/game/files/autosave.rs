//! Keeps the player's board, view and settings, soon after each change and at the end, and brings them back.

use std::time::Duration;

use bevy::ecs::system::SystemParam;
use bevy::math::DVec2;
use bevy::prelude::*;
use bevy::window::ExitSystems;

use super::links::Borrowed;
use crate::editing::DocumentId;
use crate::game::camera::{Look, Viewport};
use crate::game::grid::Grid;
use crate::game::notice::Notice;
use crate::game::platform::{Home, Inbox};
use crate::game::remember::{Recording, Remembered};
use crate::game::simulation::Playback;
use crate::game::welcome::Welcome;
use crate::game::window::PollSoon;
use crate::life::Cell;
use crate::store::{Camera, Save};

/// How long after a change it is written.
const DELAY: Duration = Duration::from_secs(2);
/// How often a board that only runs is taken.
const RUNNING_DELAY: Duration = Duration::from_secs(3);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Ledger>().add_systems(PreStartup, recall);
    let systems = (
        offer_board,
        offer_settings.run_if(resource_changed::<Remembered>),
        flush,
        close.run_if(on_message::<AppExit>),
    );
    app.add_systems(Last, systems.chain().after(Recording).after(ExitSystems));
}

#[derive(Resource, Default)]
struct Ledger {
    /// The board that was offered last, its revision, and when it was taken.
    offered: Option<(DocumentId, u64, Save, Duration)>,
    /// The grid's count of edits then.
    edits: u64,
    /// When what has been offered is to be written.
    due: Option<Duration>,
}

fn recall(home: Res<Home>, mut remembered: ResMut<Remembered>, mut notices: MessageWriter<Notice>) {
    let mut complaints = Vec::new();
    remembered.0 = home.autosave.load_values(&mut complaints);
    notices.write_batch(complaints.iter().map(Notice::error));
}

/// Offering costs next to nothing, and lets a page that is closed without warning still write the very last change.
fn offer_board(
    (grid, viewport, playback): (Res<Grid>, Res<Viewport>, Res<Playback>),
    (borrowed, welcome): (Res<Borrowed>, Option<Res<Welcome>>),
    (home, time, mut exits): (Res<Home>, Res<Time<Real>>, MessageReader<AppExit>),
    mut ledger: ResMut<Ledger>,
) {
    let (board, now) = (grid.sandbox(), time.elapsed());
    let is_only_watched = welcome.is_some() && (playback.is_running() || board.revision() == 0) && !board.is_edited();
    if borrowed.0 == Some(board.id()) || is_only_watched || grid.is_visiting() {
        return;
    }
    let Viewport { centre, fraction, zoom, .. } = *viewport;
    let camera = Camera { centre: (centre.x, centre.y), fraction: fraction.into(), zoom };
    let only_runs = playback.is_moving() && ledger.edits == grid.history().edits && exits.read().count() == 0;
    let save = match ledger.offered.as_ref().filter(|(id, ..)| *id == board.id()) {
        Some((.., taken)) if only_runs && now - *taken < RUNNING_DELAY => return,
        Some((_, revision, save, _)) if *revision == board.revision() && save.edited == board.is_edited() => {
            if save.camera == camera {
                return;
            }
            Save { camera, ..save.clone() }
        }
        _ => Save::of(board, camera),
    };
    home.autosave.offer(board.id(), save.clone());
    let due = ledger.due.or(Some(now + DELAY));
    *ledger = Ledger { offered: Some((board.id(), board.revision(), save, now)), edits: grid.history().edits, due };
}

fn offer_settings(remembered: Res<Remembered>, home: Res<Home>, time: Res<Time<Real>>, mut ledger: ResMut<Ledger>) {
    home.autosave.offer_values(remembered.0.clone());
    ledger.due.get_or_insert(time.elapsed() + DELAY);
}

fn flush(
    mut ledger: ResMut<Ledger>,
    (home, inbox, time): (Res<Home>, Res<Inbox>, Res<Time<Real>>),
    mut polls: MessageWriter<PollSoon>,
) {
    if ledger.due.take_if(|due| *due <= time.elapsed() && !inbox.has_duties()).is_some() {
        let autosave = home.autosave.clone();
        inbox.duty(move |inbox| autosave.flush().iter().for_each(|news| inbox.post(Notice::error(news))));
    }
    polls.write_batch(ledger.due.map(|_| PollSoon));
}

fn close(home: Res<Home>, inbox: Res<Inbox>) {
    while inbox.has_duties() {
        std::thread::sleep(Duration::from_millis(5));
    }
    home.autosave.close().iter().for_each(|news| error!("{news}"));
}

/// Brings saved boards back.
#[derive(SystemParam)]
pub(in crate::game) struct Keeper<'w> {
    pub grid: ResMut<'w, Grid>,
    home: Res<'w, Home>,
    ledger: ResMut<'w, Ledger>,
    looks: MessageWriter<'w, Look>,
    notices: MessageWriter<'w, Notice>,
}

impl Keeper<'_> {
    /// Tells whether there was one.
    pub fn restore_latest(&mut self) -> bool {
        let mut complaints = Vec::new();
        let latest = self.home.autosave.boards().latest(self.grid.universe().options().max_memory, &mut complaints);
        self.notices.write_batch(complaints.iter().map(Notice::error));
        latest.is_some_and(|(name, save)| self.resume(name, save))
    }

    pub(super) fn restore(&mut self, name: &str) {
        let save = self.home.autosave.boards().load(name, self.grid.universe().options().max_memory);
        if let Some(save) = self.grid.or_complain(save) {
            self.resume(name.into(), save);
        }
    }

    /// For a start with another pattern: says where the last run's work is.
    pub fn mention_unsaved(&mut self) {
        if self.home.autosave.boards().list().first().is_some_and(|entry| entry.summary.unsaved) {
            self.notices.write(Notice::info("Your earlier board is in the menu, under Recent"));
        }
    }

    fn resume(&mut self, name: String, save: Save) -> bool {
        if !self.grid.resume(save.board.clone(), &save.start, save.edited) {
            return false;
        }
        let (Camera { centre, fraction, zoom }, board) = (save.camera, self.grid.board());
        let view =
            Viewport { centre: Cell::new(centre.0, centre.1), fraction: DVec2::from(fraction), zoom, ..default() };
        self.looks.write(Look::From(view));
        self.ledger.offered = Some((board.id(), board.revision(), save.clone(), Duration::ZERO));
        self.home.autosave.adopt(board.id(), name, save);
        true
    }
}
