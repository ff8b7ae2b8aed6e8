//! Queues boards and settings for saving. The game offers them, which takes no time, and any thread may then flush the
//! queue to storage.

use std::io;
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::settings::Settings;
use super::{Save, SavedBoards, Storage, Values};
use crate::editing::DocumentId;
use crate::locks::lock;

/// One window's autosave.
pub struct Autosave {
    boards: SavedBoards,
    /// Never locked for long, so the game does not wait for the disk.
    pending: Mutex<Pending>,
    /// Locked for the whole of a flush.
    writer: Mutex<Writer>,
}

/// What has been offered, and where each board is stored.
#[derive(Default)]
struct Pending {
    /// In the order offered, each board once.
    waiting: Vec<(DocumentId, Arc<Save>)>,
    /// The board offered last.
    latest: Option<(DocumentId, Arc<Save>)>,
    values: Option<Values>,
    /// The name of each board's present save, which its next save replaces.
    names: FxHashMap<DocumentId, String>,
}

struct Writer {
    settings: Settings,
    /// Whether the last flush failed, and the player has been told.
    failing: bool,
}

impl Autosave {
    pub fn new(boards: SavedBoards, settings: Arc<dyn Storage>) -> Self {
        let writer = Writer { settings: Settings::new(settings), failing: false };
        Self { boards, pending: Mutex::default(), writer: Mutex::new(writer) }
    }

    pub fn boards(&self) -> &SavedBoards {
        &self.boards
    }

    /// The stored settings; none, and a sentence in `messages`, if they cannot be read.
    pub fn load_values(&self, messages: &mut Vec<String>) -> Values {
        lock(&self.writer).settings.load(messages)
    }

    pub fn offer_values(&self, values: Values) {
        lock(&self.pending).values = Some(values);
    }

    /// `save` takes the place of any earlier one of the same board.
    pub fn offer(&self, id: DocumentId, save: Save) {
        let (mut pending, save) = (lock(&self.pending), Arc::new(save));
        pending.waiting.retain(|(other, _)| *other != id);
        pending.waiting.push((id, save.clone()));
        pending.latest = Some((id, save));
    }

    /// Notes that a board was restored from this save, so that its next save replaces it.
    pub fn adopt(&self, id: DocumentId, name: String, save: Save) {
        let mut pending = lock(&self.pending);
        pending.names.insert(id, name);
        pending.latest = Some((id, Arc::new(save)));
    }

    /// The name of the board's present save.
    pub fn name_of(&self, id: DocumentId) -> Option<String> {
        lock(&self.pending).names.get(&id).cloned()
    }

    /// The name of the save of the board that was offered or restored last.
    pub fn latest_name(&self) -> Option<String> {
        let id = lock(&self.pending).latest.as_ref()?.0;
        self.name_of(id)
    }

    /// Writes all that was offered, and returns sentences for the player. What cannot be written waits for the next
    /// flush, and the failure is reported only once.
    pub fn flush(&self) -> Vec<String> {
        let (mut writer, mut messages) = (lock(&self.writer), Vec::new());
        let boards = self.flush_boards().map_err(|error| failure("board", &*self.boards.storage, &error));
        let values = lock(&self.pending).values.clone();
        let values = values.map_or(Ok(()), |values| writer.settings.keep(&values, &mut messages));
        let outcome = boards.and(values.map_err(|error| failure("settings", &*writer.settings.storage, &error)));
        if !std::mem::replace(&mut writer.failing, outcome.is_err()) {
            messages.extend(outcome.err());
        }
        messages
    }

    /// The last flush of a window. It also writes its board again if another window has replaced the save.
    pub fn close(&self) -> Vec<String> {
        let mut messages = self.flush();
        let latest = lock(&self.pending).latest.clone();
        if let Some((id, save)) = latest
            && self.name_of(id).is_some_and(|name| !self.boards.holds(&name))
        {
            lock(&self.pending).waiting.push((id, save));
            messages.extend(self.flush());
        }
        messages
    }

    fn flush_boards(&self) -> io::Result<()> {
        let (waiting, mut outcome) = (lock(&self.pending).waiting.clone(), Ok(()));
        let last = waiting.last().map(|(id, _)| *id);
        for (id, save) in waiting {
            let kept = self.boards.keep(&save, self.name_of(id).as_deref());
            let mut pending = lock(&self.pending);
            // A board that the player has left is not tried again: its save would be dated after the present board's.
            if kept.is_ok() || Some(id) != last {
                pending.waiting.retain(|(_, other)| !Arc::ptr_eq(other, &save));
            }
            outcome = outcome.and(kept.map(|name| drop(pending.names.insert(id, name))));
        }
        outcome
    }
}

fn failure(what: &str, storage: &dyn Storage, error: &io::Error) -> String {
    let full = matches!(error.kind(), io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded);
    let cause = if full { "it is full".into() } else { error.to_string() };
    format!("The {what} cannot be kept in {}: {cause}. Play goes on; save your work to a file.", storage.place())
}
