//! The system's clipboard.

use bevy::prelude::*;
use bevy_egui::EguiClipboard;

use super::{Inbox, host};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Clipboard>().add_observer(copy).add_observer(paste);
}

/// Puts text on the clipboard.
#[derive(Event)]
pub struct CopyText(pub String);

/// Asks for the clipboard's text, which comes as [`Pasted`].
#[derive(Event)]
pub struct RequestPaste;

/// Text that the player has pasted or dropped on the board.
#[derive(Event)]
pub struct Pasted(pub String);

/// The clipboard where the system has none.
#[derive(Resource, Default)]
pub struct Clipboard(pub Option<String>);

fn copy(text: On<CopyText>, mut own: ResMut<Clipboard>, mut system: ResMut<EguiClipboard>) {
    host::copy(&text.0, &mut system);
    own.0 = Some(text.0.clone());
}

fn paste(_: On<RequestPaste>, own: Res<Clipboard>, mut system: ResMut<EguiClipboard>, inbox: Res<Inbox>) {
    let (own, inbox) = (own.0.clone(), inbox.clone());
    host::paste(&mut system, move |text| inbox.trigger(Pasted(text.or(own).unwrap_or_default())));
}
