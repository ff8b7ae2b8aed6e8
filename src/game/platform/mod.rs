//! What differs between the desktop and the browser. Both halves offer the same few functions, as [`host`].

#[cfg(target_arch = "wasm32")]
pub(super) mod browser;
#[cfg(not(target_arch = "wasm32"))]
pub(super) mod desktop;
mod egui_fixes;
mod inbox;
#[cfg(target_arch = "wasm32")]
mod storage;
#[cfg(not(target_arch = "wasm32"))]
mod window;

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::EguiClipboard;

use super::Frame;
use super::action::{Action, asked};
use crate::store::{Autosave, MemoryStorage, SavedBoards, Storage};
#[cfg(target_arch = "wasm32")]
pub(super) use browser as host;
#[cfg(not(target_arch = "wasm32"))]
pub(super) use desktop as host;
pub(super) use inbox::Inbox;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<CopyText>().add_message::<Pasted>().add_message::<Received>().add_message::<OpenLink>();
    app.init_resource::<Clipboard>().init_resource::<Home>().add_plugins((inbox::plugin, egui_fixes::plugin));
    app.add_systems(Update, paste.run_if(asked(Action::Paste)).after(Frame::Input).before(Frame::Edit));
    app.add_systems(Last, copy);
}

/// Where the game keeps what outlives a run. Unless the host puts its own in place, that is nowhere but in memory.
#[derive(Resource)]
pub struct Home {
    pub(super) autosave: Arc<Autosave>,
    /// The player's own patterns.
    pub(super) library: Arc<dyn Storage>,
}

impl Home {
    /// `window` tells this window from any other that uses the same shelves.
    pub fn new([boards, settings, library]: [Arc<dyn Storage>; 3], window: u32) -> Self {
        Self { autosave: Arc::new(Autosave::new(SavedBoards::new(boards, window), settings)), library }
    }
}

impl Default for Home {
    fn default() -> Self {
        Self::new([(); 3].map(|()| Arc::new(MemoryStorage::default()) as _), 0)
    }
}

/// Present if the host's own file dialogs may be used.
#[derive(Resource)]
pub(super) struct HasDialogs;

/// What a file dialog asks for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Dialog {
    Open,
    Save,
    Folder,
}

/// The host has no dialog to show.
pub(super) struct NoDialog;

/// The endings that an open dialog lists.
const ENDINGS: [&str; 9] = ["rle", "cells", "lif", "life", "mc", "mcl", "gz", "txt", "toml"];

/// A file that the host has read for us.
#[derive(Message)]
pub(super) struct Received {
    pub name: String,
    pub bytes: Vec<u8>,
}

/// A link that the game was started with, or that the page's address has become.
#[derive(Message)]
pub(super) struct OpenLink(pub String);

/// Puts text on the system's clipboard.
#[derive(Message)]
pub(super) struct CopyText(pub String);

/// Text that the player has pasted on the board.
#[derive(Message)]
pub(super) struct Pasted(pub String);

/// The clipboard where the system has none.
#[derive(Resource, Default)]
pub struct Clipboard(pub Option<String>);

fn copy(mut copies: MessageReader<CopyText>, mut own: ResMut<Clipboard>, mut system: ResMut<EguiClipboard>) {
    for CopyText(text) in copies.read() {
        host::copy(text, &mut system);
        own.0 = Some(text.clone());
    }
}

fn paste(own: Res<Clipboard>, mut system: ResMut<EguiClipboard>, inbox: Res<Inbox>) {
    let (own, inbox) = (own.0.clone(), inbox.clone());
    host::paste(&mut system, move |text| inbox.post(Pasted(text.or(own).unwrap_or_default())));
}
