//! What differs between the desktop and the browser.

use bevy::prelude::*;
use bevy_egui::EguiClipboard;

use super::Frame;
use super::action::{Action, asked};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<SaveFile>().add_message::<CopyText>().add_message::<Pasted>().init_resource::<Clipboard>();
    app.add_systems(Update, paste.run_if(asked(Action::Paste)).after(Frame::Input).before(Frame::Edit));
    app.add_systems(Last, copy);
}

/// Offers the player a file: a save dialog on the desktop, a download in the browser.
#[derive(Message)]
pub struct SaveFile {
    /// The suggested name, with its extension.
    pub name: String,
    pub bytes: Vec<u8>,
}

/// Puts text on the system's clipboard.
#[derive(Message)]
pub struct CopyText(pub String);

/// Text that the player has pasted on the board.
#[derive(Message)]
pub struct Pasted(pub String);

/// The clipboard where the system has none.
#[derive(Resource, Default)]
pub struct Clipboard(pub Option<String>);

fn copy(mut copies: MessageReader<CopyText>, mut own: ResMut<Clipboard>, mut system: ResMut<EguiClipboard>) {
    for CopyText(text) in copies.read() {
        system.set_text(text);
        own.0 = Some(text.clone());
    }
}

fn paste(own: Res<Clipboard>, mut system: ResMut<EguiClipboard>, mut pasted: MessageWriter<Pasted>) {
    pasted.write(Pasted(system.get_text().or_else(|| own.0.clone()).unwrap_or_default()));
}
