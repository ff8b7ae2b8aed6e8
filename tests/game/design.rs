//! The game's design: its floors, and that the board stands alone.

use std::fs;
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use lifeboat::game::board::Viewport;
use lifeboat::game::{Launch, base, board};

use crate::harness::{Game, cell, set};
use crate::sprites::assert_mirrored;

/// From the lowest up.
const FLOORS: [&str; 4] = ["base", "board", "features", "shell"];
const MOST_FILES_IN_A_FOLDER: usize = 12;

fn entries_below(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| entries_below(&path).into_iter().chain([path])).collect()
}

/// What is wrong with the paths in a file, which is given by its module path below `game`.
fn faults(module: &[&str], code: &str) -> Vec<String> {
    let floor = |name: &str| FLOORS.iter().position(|&floor| floor == name);
    // A floor is one unit, and so is a feature. Within a unit anything may be imported.
    let unit = &module[..module.len().min(if module[0] == "features" { 2 } else { 1 })];
    let is_path = |c: char| c.is_alphanumeric() || "_:".contains(c);
    let is_wrong = |path: &&str| {
        let parts: Vec<&str> = path.split("::").collect();
        match parts[..] {
            ["crate", "game", ref rest @ ..] if rest.starts_with(unit) => false,
            // The shell too knows no feature by name.
            ["crate", "game", "features", ..] => true,
            ["crate", "game", target, ..] => floor(target).is_none_or(|target| Some(target) > floor(module[0])),
            // A group could hide any path, and so could `game` under another name.
            ["crate", "game" | ""] => true,
            _ => parts.iter().take_while(|&&part| part == "super").count() > module.len() - unit.len(),
        }
    };
    code.split(|c| !is_path(c)).filter(is_wrong).map(|path| format!("{} uses {path}", module.join("/"))).collect()
}

#[test]
fn no_import_runs_up_a_floor_or_from_one_feature_to_another() {
    let game = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/game");
    let mut found = Vec::new();
    for path in entries_below(&game).into_iter().filter(|path| path.is_file() && *path != game.join("mod.rs")) {
        let name = path.strip_prefix(&game).unwrap().with_extension("");
        let module: Vec<&str> = name.iter().map(|part| part.to_str().unwrap()).filter(|&part| part != "mod").collect();
        assert!(FLOORS.contains(&module[0]), "{} is on no floor", path.display());
        found.extend(faults(&module, &fs::read_to_string(&path).unwrap()));
    }
    assert_eq!(found, [""; 0]);
}

#[test]
fn the_check_of_imports_sees_each_kind_of_fault() {
    for (module, code, is_allowed) in [
        ("base/gui", "use crate::game::board::Grid;", false),
        ("board/grid", "use crate::game::base::Stage;", true),
        ("board/grid", "use crate::game::{features, base};", false),
        ("board/grid", "use crate::{game::shell};", false),
        ("board", "use super::shell::plugin;", false),
        ("features/lab/panel", "use super::WORLD;", true),
        ("features/lab/panel", "use super::super::learn::plugin;", false),
        ("features/lab", "let _ = crate::game::features::learn::plugin;", false),
        ("features/lab", "use crate::game::FEATURES;", false),
        ("shell/dock", "use crate::game::features::lab;", false),
    ] {
        assert_eq!(faults(&module.split('/').collect::<Vec<_>>(), code).is_empty(), is_allowed, "{module}: {code}");
    }
}

#[test]
fn no_folder_of_source_grows_past_a_dozen_files() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for folder in entries_below(&source).into_iter().filter(|path| path.is_dir()) {
        let files = fs::read_dir(&folder).unwrap().filter(|entry| entry.as_ref().unwrap().path().is_file()).count();
        assert!(files <= MOST_FILES_IN_A_FOLDER, "{} holds {files} files", folder.display());
    }
}

#[test]
fn base_and_board_alone_are_a_game_of_life() {
    let plugins = |app: &mut App| _ = app.add_plugins((base::plugin, board::plugin));
    let mut game = Game::made_of(plugins, Launch::default(), |_| {});
    assert!(game.labels().is_empty(), "there are no controls");
    game.drag(cell(0, 0), cell(2, 0));
    game.press("N");
    assert_eq!((game.cells(), assert_mirrored(&mut game)), (set(&[(1, -1), (1, 0), (1, 1)]), 3));

    game.press("Space");
    game.until(|game| game.generation() == 10);
    game.press("R");
    assert_eq!((game.cells(), game.is_running()), (set(&[(0, 0), (1, 0), (2, 0)]), false));

    let view = *game.get::<Viewport>();
    ["KeyD", "]", "Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "Ctrl+Z"].into_iter().for_each(|key| game.press(key));
    game.rest();
    let moved = game.get::<Viewport>();
    assert!(moved.centre.x > view.centre.x && moved.zoom > view.zoom && game.cells().is_empty());
}
