//! Between the game and the storages. The game offers what is worth keeping, which takes no time; any thread may then
//! flush it.

use std::io;
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::settings::Settings;
use super::{Save, SavedBoards, Storage, Values};
use crate::editing::BoardId;
use crate::locks::lock;

/// One window's autosave.
pub struct Autosave {
    boards: SavedBoards,
    /// Never locked for long, so the game does not wait for the disk.
    desk: Mutex<Desk>,
    /// Locked for the whole of a flush.
    writer: Mutex<Writer>,
}

#[derive(Default)]
struct Desk {
    /// In the order offered, each board once.
    waiting: Vec<(BoardId, Arc<Save>)>,
    /// The board offered last.
    latest: Option<(BoardId, Arc<Save>)>,
    values: Option<Values>,
    /// The save that each board's next one replaces.
    names: FxHashMap<BoardId, String>,
}

struct Writer {
    settings: Settings,
    /// Whether the last flush failed, and the player has been told.
    failing: bool,
}

impl Autosave {
    pub fn new(boards: SavedBoards, settings: Arc<dyn Storage>) -> Self {
        let writer = Writer { settings: Settings::new(settings), failing: false };
        Self { boards, desk: Mutex::default(), writer: Mutex::new(writer) }
    }

    pub fn boards(&self) -> &SavedBoards {
        &self.boards
    }

    /// The stored settings; none, and a sentence in `complaints`, if they cannot be read.
    pub fn load_values(&self, complaints: &mut Vec<String>) -> Values {
        lock(&self.writer).settings.load(complaints)
    }

    pub fn offer_values(&self, values: Values) {
        lock(&self.desk).values = Some(values);
    }

    /// `save` takes the place of any earlier one of the same board.
    pub fn offer(&self, id: BoardId, save: Save) {
        let (mut desk, save) = (lock(&self.desk), Arc::new(save));
        desk.waiting.retain(|(other, _)| *other != id);
        desk.waiting.push((id, save.clone()));
        desk.latest = Some((id, save));
    }

    /// Notes that a board was restored from this save, which its next one then replaces.
    pub fn adopt(&self, id: BoardId, name: String, save: Save) {
        let mut desk = lock(&self.desk);
        desk.names.insert(id, name);
        desk.latest = Some((id, Arc::new(save)));
    }

    /// The name of the board's present save.
    pub fn name_of(&self, id: BoardId) -> Option<String> {
        lock(&self.desk).names.get(&id).cloned()
    }

    /// Writes all that was offered, and returns sentences for the player. What cannot be written waits for the next
    /// flush, and the failure is told only once.
    pub fn flush(&self) -> Vec<String> {
        let (mut writer, mut news) = (lock(&self.writer), Vec::new());
        let boards = self.flush_boards().map_err(|error| failure("board", &*self.boards.storage, &error));
        let values = lock(&self.desk).values.clone();
        let values = values.map_or(Ok(()), |values| writer.settings.keep(&values, &mut news));
        let outcome = boards.and(values.map_err(|error| failure("settings", &*writer.settings.storage, &error)));
        if !std::mem::replace(&mut writer.failing, outcome.is_err()) {
            news.extend(outcome.err());
        }
        news
    }

    /// The last flush of a window. It also writes its board again if another window has replaced the save.
    pub fn close(&self) -> Vec<String> {
        let mut news = self.flush();
        let latest = lock(&self.desk).latest.clone();
        if let Some((id, save)) = latest
            && self.name_of(id).is_some_and(|name| !self.boards.holds(&name))
        {
            lock(&self.desk).waiting.push((id, save));
            news.extend(self.flush());
        }
        news
    }

    fn flush_boards(&self) -> io::Result<()> {
        let (waiting, mut outcome) = (lock(&self.desk).waiting.clone(), Ok(()));
        let last = waiting.last().map(|(id, _)| *id);
        for (id, save) in waiting {
            let kept = self.boards.keep(&save, self.name_of(id).as_deref());
            let mut desk = lock(&self.desk);
            // A board that the player has left is not tried again: it would come to look newer than the one in play.
            if kept.is_ok() || Some(id) != last {
                desk.waiting.retain(|(_, other)| !Arc::ptr_eq(other, &save));
            }
            outcome = outcome.and(kept.map(|name| drop(desk.names.insert(id, name))));
        }
        outcome
    }
}

fn failure(what: &str, storage: &dyn Storage, error: &io::Error) -> String {
    let full = matches!(error.kind(), io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded);
    let cause = if full { "it is full".into() } else { error.to_string() };
    format!("The {what} cannot be kept in {}: {cause}. Play goes on; save your work to a file.", storage.place())
}
