//! Where the game keeps what outlives a run.

use std::sync::Arc;

use bevy::prelude::*;

use crate::store::backup::Storages;
use crate::store::{Autosave, MemoryStorage, SavedBoards, Storage};

/// Unless the host puts its own in place, everything is kept in memory alone.
#[derive(Resource)]
pub struct Home {
    pub autosave: Arc<Autosave>,
    pub storages: Storages,
}

impl Home {
    /// `window` tells this window from any other that uses the same storage.
    pub fn new([boards, settings, library]: [Arc<dyn Storage>; 3], window: u32) -> Self {
        let autosave = Arc::new(Autosave::new(SavedBoards::new(boards.clone(), window), settings.clone()));
        Self { autosave, storages: Storages { boards, settings, library } }
    }
}

impl Default for Home {
    fn default() -> Self {
        Self::new([(); 3].map(|()| Arc::new(MemoryStorage::default()) as _), 0)
    }
}
