//! Saving the board, or an export, to a file. It is written beside the game, whole or not at all.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::recent::RecentFiles;
use super::{Choose, Chosen, Purpose, Source, Sources, file_name, stem};
use crate::editing::DocumentId;
use crate::formats::Format;
use crate::game::Frame;
use crate::game::action::Action;
use crate::game::grid::Grid;
use crate::game::notice::Notice;
use crate::game::platform::{Inbox, host};

/// With more cells than this, macrocell is suggested in place of RLE.
const MOST_FOR_RLE: u128 = 20_000_000;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Saved>().add_systems(Update, (save, write_chosen, note_saved).chain().in_set(Frame::Mirror));
}

#[derive(Message)]
struct Saved {
    board: DocumentId,
    /// The grid's count of edits when the board was taken.
    edits: u64,
    path: PathBuf,
    format: Format,
}

fn save(
    mut actions: MessageReader<Action>,
    (grid, sources, inbox): (Res<Grid>, Res<Sources>, Res<Inbox>),
    mut choices: MessageWriter<Choose>,
) {
    for &action in actions.read().filter(|action| matches!(action, Action::Save | Action::SaveAs)) {
        let source = sources.0.get(&grid.board().id());
        let usual = if grid.universe().population() > MOST_FOR_RLE { Format::Macrocell } else { Format::Rle };
        let suggestion = match source {
            Some(Source { path, format: Some(_) }) => path.clone(),
            Some(Source { path, .. }) => path.with_file_name(format!("{}-copy.{}", stem(path), usual.extension())),
            None => file_name(&grid.name(), usual.extension()).into(),
        };
        match source.and_then(|source| source.format).or((!host::HAS_PATHS).then_some(usual)) {
            Some(format) if action == Action::Save => write_board(&grid, suggestion, format, &inbox),
            _ => drop(choices.write(Choose { purpose: Purpose::SaveBoard, suggestion })),
        }
    }
}

fn write_chosen(mut chosen: MessageReader<Chosen>, grid: Res<Grid>, inbox: Res<Inbox>) {
    for Chosen(purpose, path) in chosen.read() {
        let path = path.clone();
        match purpose.clone() {
            Purpose::SaveBoard => {
                let format = Format::for_file_name(&path.to_string_lossy()).unwrap_or_default();
                write_board(&grid, path, format, &inbox);
            }
            Purpose::Export(bytes) => inbox.duty(move |inbox| match host::write(&path, &bytes) {
                Ok(()) => inbox.post(saved_notice(&path)),
                Err(error) => inbox.post(Notice::about_file(format!("{} was not saved: {error}", path.display()))),
            }),
            Purpose::Open | Purpose::Folder => {}
        }
    }
}

fn write_board(grid: &Grid, path: PathBuf, format: Format, inbox: &Inbox) {
    let (pattern, board, edits) = (grid.board().pattern(), grid.board().id(), grid.history().edits);
    inbox.duty(move |inbox| match host::write_pattern(&path, &pattern, format) {
        Ok(()) => {
            format.leaves_out(&pattern).into_iter().for_each(|loss| inbox.post(Notice::warning(loss)));
            inbox.post(saved_notice(&path));
            inbox.post(Saved { board, edits, path, format });
        }
        Err(text) => inbox.post(Notice::about_file(text)),
    });
}

fn saved_notice(path: &Path) -> Notice {
    Notice::info(format!("Saved {}", path.display()))
}

fn note_saved(
    mut saves: MessageReader<Saved>,
    mut grid: ResMut<Grid>,
    mut sources: ResMut<Sources>,
    mut recent: ResMut<RecentFiles>,
) {
    for &Saved { board, edits, ref path, format } in saves.read() {
        if edits == grid.history().edits {
            grid.mark_saved(stem(path));
        }
        recent.add(path);
        sources.0.insert(board, Source { path: path.clone(), format: Some(format) });
    }
}
