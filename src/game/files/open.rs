//! Opening a pattern or a puzzle from a file. It is read beside the game, and a bad one leaves the board as it was.

use std::error::Error;
use std::path::{Path, PathBuf};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::recent::RecentFiles;
use super::{Choose, Chosen, Purpose, Source, Sources, stem};
use crate::editing::Edit;
use crate::formats::{self, Opened, ReadOptions};
use crate::game::Frame;
use crate::game::action::{Action, asked};
use crate::game::grid::Grid;
use crate::game::learn::Attempt;
use crate::game::notice::Notice;
use crate::game::platform::{Inbox, Received, host};
use crate::play::puzzles;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<OpenFile>().add_message::<Read>();
    app.add_systems(Update, (ask.run_if(asked(Action::Open)), read, open).chain().in_set(Frame::Edit));
}

#[derive(Message)]
pub(in crate::game) struct OpenFile(pub PathBuf);

#[derive(Message)]
struct Read(Opened, PathBuf);

fn ask(recent: Res<RecentFiles>, mut choices: MessageWriter<Choose>) {
    choices.write(Choose { purpose: Purpose::Open, suggestion: recent.latest().unwrap_or_default() });
}

fn read(
    (mut files, mut chosen): (MessageReader<OpenFile>, MessageReader<Chosen>),
    (mut drops, mut received): (MessageReader<FileDragAndDrop>, MessageReader<Received>),
    (grid, inbox): (Res<Grid>, Res<Inbox>),
) {
    let options = grid.read_options();
    let chosen = chosen.read().filter_map(|Chosen(purpose, path)| matches!(purpose, Purpose::Open).then_some(path));
    let dropped = drops.read().filter_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf),
        _ => None,
    });
    let on_disk = files.read().map(|file| &file.0).chain(chosen).chain(dropped).map(|path| (path.clone(), None));
    let in_hand = received.read().map(|file| (PathBuf::from(&file.name), Some(file.bytes.clone())));
    for (path, bytes) in on_disk.chain(in_hand) {
        inbox.errand(move |inbox| {
            if let Err(error) = interpret(&path, bytes, &options, inbox) {
                inbox.post(Notice::about_file(format!("{}: {error}", path.display())));
            }
        });
    }
}

fn interpret(path: &Path, bytes: Option<Vec<u8>>, options: &ReadOptions, inbox: &Inbox) -> Result<(), Box<dyn Error>> {
    let bytes = bytes.map_or_else(|| host::read(path), Ok)?;
    if puzzles::is_puzzle(&bytes) {
        inbox.post(Attempt(puzzles::read(&bytes)?));
    } else {
        inbox.post(Read(formats::read(&bytes, options)?, path.into()));
    }
    Ok(())
}

fn open(mut read: MessageReader<Read>, mut opener: Opener) {
    read.read().for_each(|Read(opened, path)| opener.open(opened.clone(), Some(path)));
}

#[derive(SystemParam)]
pub(in crate::game) struct Opener<'w> {
    grid: ResMut<'w, Grid>,
    sources: ResMut<'w, Sources>,
    recent: ResMut<'w, RecentFiles>,
    notices: MessageWriter<'w, Notice>,
}

impl Opener<'_> {
    /// Puts the pattern on the board, passes on its warnings, and remembers its file.
    pub fn open(&mut self, Opened { mut pattern, format, notes, lossy }: Opened, path: Option<&Path>) {
        pattern.about.name = pattern.about.name.or(path.map(stem));
        if self.grid.apply(Edit::Open(pattern)) {
            self.notices.write_batch(notes.iter().map(Notice::warning));
            if let Some(path) = path {
                self.recent.add(path);
                self.sources
                    .0
                    .insert(self.grid.board().id(), Source { path: path.into(), format: format.filter(|_| !lossy) });
            }
        }
    }
}
