//! Asks the player for a file: with the system's dialog or, where there is none, with a box to type its name in.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::game::Frame;
use crate::game::platform::{Dialog, HasDialogs, Inbox, NoDialog, host};
use crate::game::ui::{Gui, Layer, Question};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Choose>().add_message::<Chosen>().add_message::<Dismissed>().init_resource::<Asking>();
    app.add_systems(Update, ask.after(Frame::Mirror));
    app.add_systems(EguiPrimaryContextPass, ask_by_typing.in_set(Layer::Sheets));
}

#[derive(Clone)]
pub(in crate::game) enum Purpose {
    Open,
    SaveBoard,
    /// A picture or a table, ready to be written.
    Export(Arc<[u8]>),
    Folder,
}

#[derive(Message, Clone)]
pub(in crate::game) struct Choose {
    pub purpose: Purpose,
    pub suggestion: PathBuf,
}

impl Choose {
    /// Offers the player a file to keep.
    pub fn export(name: String, bytes: Vec<u8>) -> Self {
        Self { purpose: Purpose::Export(bytes.into()), suggestion: name.into() }
    }
}

#[derive(Message)]
pub(in crate::game) struct Chosen(pub Purpose, pub PathBuf);

/// The system's dialog is over. If it never showed, the question is still to be asked.
#[derive(Message)]
struct Dismissed(Option<Choose>);

#[derive(Resource, Default)]
enum Asking {
    #[default]
    Nothing,
    InDialog,
    ByTyping(Choose, String),
}

fn ask(
    (mut requests, mut dismissals): (MessageReader<Choose>, MessageReader<Dismissed>),
    mut asking: ResMut<Asking>,
    (inbox, dialogs): (Res<Inbox>, Option<Res<HasDialogs>>),
) {
    for Dismissed(unasked) in dismissals.read() {
        *asking = unasked.clone().map_or(Asking::Nothing, |request| Asking::ByTyping(request, String::new()));
    }
    for request in requests.read().cloned() {
        match request.purpose {
            _ if !matches!(*asking, Asking::Nothing) => {}
            Purpose::Export(_) if !host::HAS_PATHS => inbox.post(Chosen(request.purpose, request.suggestion)),
            _ if dialogs.is_none() => *asking = Asking::ByTyping(request, String::new()),
            _ => {
                *asking = Asking::InDialog;
                inbox.errand(|inbox| show_dialog(request, inbox));
            }
        }
    }
}

fn show_dialog(request: Choose, inbox: &Inbox) {
    let kind = match request.purpose {
        Purpose::Open => Dialog::Open,
        Purpose::SaveBoard | Purpose::Export(_) => Dialog::Save,
        Purpose::Folder => Dialog::Folder,
    };
    match host::choose(kind, &request.suggestion) {
        Ok(path) => {
            path.into_iter().for_each(|path| inbox.post(Chosen(request.purpose.clone(), path)));
            inbox.post(Dismissed(None));
        }
        Err(NoDialog) => inbox.post(Dismissed(Some(request))),
    }
}

fn ask_by_typing(gui: Gui, mut asking: ResMut<Asking>, inbox: Res<Inbox>) {
    let Asking::ByTyping(Choose { purpose, suggestion }, text) = &mut *asking else { return };
    let saves = matches!(purpose, Purpose::SaveBoard | Purpose::Export(_));
    let example = if saves { suggestion.display().to_string() } else { "Its path".into() };
    let read = |text: &str| match typed_path(text) {
        None if saves => Ok(suggestion.clone()),
        None => Err(String::new()),
        Some(path) if path.extension().is_none() && saves => {
            Ok(path.with_extension(suggestion.extension().unwrap_or_default()))
        }
        Some(path) => Ok(path),
    };
    let replaces = saves && host::HAS_PATHS && read(text).is_ok_and(|path| path.exists());
    let (title, verb, note) = match purpose {
        Purpose::Open => ("Open a file", "Open", "You can also drop a file on the window."),
        Purpose::Folder => ("Browse a folder", "Browse", ""),
        _ if replaces => ("Save as", "Replace", "A file of this name is there already."),
        Purpose::SaveBoard => ("Save as", "Save", "End the name in .rle, .cells, .lif or .mc, and add .gz to pack it."),
        Purpose::Export(_) => ("Save as", "Save", ""),
    };
    let reply = gui.question(Question { title, example: &example, verb, note }, text, read);
    if reply.ends(|path| inbox.post(Chosen(purpose.clone(), path))) {
        *asking = Asking::Nothing;
    }
}

/// A path as people type and paste them: perhaps in quotes, or from `~`.
fn typed_path(text: &str) -> Option<PathBuf> {
    let path = Path::new(Some(text.trim().trim_matches(['"', '\''])).filter(|text| !text.is_empty())?);
    let from_home = || Some(std::env::home_dir()?.join(path.strip_prefix("~").ok()?));
    from_home().or_else(|| Some(path.into()))
}
