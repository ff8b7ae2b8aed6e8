//! Where the game keeps what outlives a run.

use std::sync::Arc;

use bevy::prelude::*;

use crate::store::{Autosave, MemoryStorage, SavedBoards, Storage};

/// Unless the host puts its own in place, everything is kept in memory alone.
#[derive(Resource)]
pub struct Home {
    pub autosave: Arc<Autosave>,
    /// The player's own patterns.
    pub library: Arc<dyn Storage>,
}

impl Home {
    /// `window` tells this window from any other that uses the same storage.
    pub fn new([boards, settings, library]: [Arc<dyn Storage>; 3], window: u32) -> Self {
        Self { autosave: Arc::new(Autosave::new(SavedBoards::new(boards, window), settings)), library }
    }
}

impl Default for Home {
    fn default() -> Self {
        Self::new([(); 3].map(|()| Arc::new(MemoryStorage::default()) as _), 0)
    }
}
