//! Saving the board to a file. It is written beside the game, whole or not at all.

use std::collections::VecDeque;
use std::path::PathBuf;

use bevy::prelude::*;
use egui_phosphor::regular as icon;

use super::recent::RecentFiles;
use super::{Source, Sources};
use crate::editing::DocumentId;
use crate::formats::Format;
use crate::game::base::{
    Action, AddAction, ChooseFile, MenuGroup, Notice, Notify, Place, Section, Writes, file_name, file_stem, host,
};
use crate::game::board::{Editor, Grid, GridChanged};

const IN_MENU: &[Place] = &[Place::Menu(MenuGroup::Files)];
const SAVE: Action = Action::new("save", icon::FLOPPY_DISK, "Save", Section::Files).keys(&["Ctrl+S"]).at(IN_MENU);
const SAVE_AS: Action = Action::new("save-as", icon::FLOPPY_DISK_BACK, "Save as…", Section::Files)
    .help("Save under another name or in another format")
    .at(IN_MENU);

/// With more cells than this, macrocell is suggested in place of RLE.
const MOST_FOR_RLE: u128 = 20_000_000;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Saves>().add_action(SAVE, save).add_action(SAVE_AS, save_as).add_observer(note_edit);
}

/// The saves that are being written, in the order in which they will finish.
#[derive(Resource, Default)]
struct Saves(VecDeque<Save>);

struct Save {
    document: DocumentId,
    path: PathBuf,
    format: Format,
    /// Whether the board has been edited since it was taken.
    is_outdated: bool,
}

fn usual_format(grid: &Grid) -> Format {
    if grid.universe().population() > MOST_FOR_RLE { Format::Macrocell } else { Format::Rle }
}

fn suggestion(grid: &Grid, source: Option<&Source>) -> PathBuf {
    let ending = usual_format(grid).extension();
    match source {
        Some(Source { path, format: Some(_) }) => path.clone(),
        Some(Source { path, .. }) => path.with_file_name(format!("{}-copy.{ending}", file_stem(path))),
        None => file_name(&grid.name(), ending).into(),
    }
}

fn save(grid: Res<Grid>, sources: Res<Sources>, mut commands: Commands) {
    let source = sources.0.get(&grid.document().id());
    match source.and_then(|source| source.format).or((!host::HAS_PATHS).then(|| usual_format(&grid))) {
        Some(format) => commands.run_system_cached_with(write, (suggestion(&grid, source), format)),
        None => commands.trigger(SAVE_AS),
    }
}

fn save_as(grid: Res<Grid>, sources: Res<Sources>, mut commands: Commands) {
    commands.trigger(ChooseFile::to_save_board(
        suggestion(&grid, sources.0.get(&grid.document().id())),
        |inbox, path| {
            let format = Format::for_file_name(&path.to_string_lossy()).unwrap_or_default();
            inbox.run(write, (path, format));
        },
    ));
}

fn write(
    In((path, format)): In<(PathBuf, Format)>,
    grid: Res<Grid>,
    mut saves: ResMut<Saves>,
    mut writes: ResMut<Writes>,
) {
    let pattern = grid.document().pattern();
    saves.0.push_back(Save { document: grid.document().id(), path: path.clone(), format, is_outdated: false });
    writes.push(move |inbox| {
        let outcome = host::write_pattern(&path, &pattern, format);
        format.leaves_out(&pattern).into_iter().for_each(|loss| inbox.trigger(Notice::warning(loss)));
        inbox.run(finish, outcome);
    });
}

fn note_edit(change: On<GridChanged>, mut saves: ResMut<Saves>) {
    saves.0.iter_mut().for_each(|save| save.is_outdated |= change.is_by_player());
}

fn finish(
    In(outcome): In<Result<(), String>>,
    mut saves: ResMut<Saves>,
    mut sources: ResMut<Sources>,
    mut recent: ResMut<RecentFiles>,
    mut editor: Editor,
) {
    let Some(Save { document, path, format, is_outdated }) = saves.0.pop_front() else { return };
    if let Err(text) = outcome {
        return editor.commands.trigger(Notice::about_file(text));
    }
    if !is_outdated {
        editor.mark_saved(file_stem(&path));
    }
    editor.commands.inform(format!("Saved {}", path.display()));
    recent.add(&path);
    sources.0.insert(document, Source { path, format: Some(format) });
}
