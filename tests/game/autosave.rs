//! Nothing is lost between one run and the next.

use std::fs;
use std::path::Path;

use bevy::prelude::default;
use lifeboat::formats::{self, ReadOptions};
use lifeboat::game::Launch;
use lifeboat::game::base::Settings;
use lifeboat::game::board::Viewport;
use tempfile::tempdir;

use crate::harness::{GLIDER, Game, cell};

fn start_with(home: &Path, text: &str) -> Game {
    Game::at_home(home, Launch { opened: formats::read(text.as_bytes(), &ReadOptions::default()).ok(), ..default() })
}

fn saves(home: &Path) -> Vec<String> {
    let entries = fs::read_dir(home.join("boards")).into_iter().flatten();
    entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .filter(|name| !name.starts_with('.'))
        .collect()
}

#[test]
fn board_start_view_and_settings_come_back() {
    let home = tempdir().unwrap();
    let mut game = start_with(home.path(), "x = 3, y = 3, rule = B36/S23:T40,30\nbo$2bo$3o!");
    game.click_cell(cell(8, 8));
    let start = game.cells();
    ["N", "N", "G", "[", "KeyD"].into_iter().for_each(|key| game.press(key));
    game.rest();
    let before = (game.title().to_owned(), game.cells(), *game.get::<Viewport>());
    game.quit();

    let mut game = Game::at_home(home.path(), default());
    assert_eq!((game.title().to_owned(), game.cells(), *game.get::<Viewport>()), before);
    assert!(!game.get::<Settings>().grid_lines && game.rule() == "B36/S23:T40,30");
    game.press("R");
    assert_eq!(game.cells(), start);
}

#[test]
fn a_change_is_written_without_an_exit() {
    let home = tempdir().unwrap();
    let mut game = start_with(home.path(), GLIDER);
    game.click_cell(cell(6, 0));
    game.until(|_| !saves(home.path()).is_empty());
    assert_eq!(Game::at_home(home.path(), default()).cells(), game.cells());
}

#[test]
fn starting_with_a_pattern_keeps_the_unsaved_board_within_reach() {
    let home = tempdir().unwrap();
    let mut game = start_with(home.path(), "#N Mine\no!");
    game.click_cell(cell(3, 0));
    game.quit();
    let mut game = start_with(home.path(), GLIDER);
    assert!(game.was_told("under Recent"));
    game.command("Recent");
    game.until(|game| game.shows("Mine · unsaved"));
    game.click("Mine · unsaved");
    assert_eq!(game.cells().len(), 2);
}

#[test]
fn a_link_that_is_only_looked_at_displaces_nothing() {
    let home = tempdir().unwrap();
    start_with(home.path(), GLIDER).quit();
    let mut game = Game::at_home(home.path(), Launch { link: Some("#pattern=pulsar".into()), ..default() });
    game.press("N");
    assert!(game.title().starts_with("Pulsar · generation 1"));
    game.quit();
    assert_eq!(Game::at_home(home.path(), default()).cells().len(), 5);
}

#[test]
fn two_windows_both_keep_their_work() {
    let home = tempdir().unwrap();
    start_with(home.path(), GLIDER).quit();
    let mut games = [(); 2].map(|()| Game::at_home(home.path(), default()));
    games[0].click_cell(cell(6, 0));
    games[1].drag(cell(6, 0), cell(8, 0));
    games.into_iter().for_each(Game::quit);
    assert_eq!(saves(home.path()).len(), 2);
}

#[test]
fn a_damaged_save_is_set_aside_with_a_message() {
    let home = tempdir().unwrap();
    start_with(home.path(), GLIDER).quit();
    let name = saves(home.path()).remove(0);
    fs::write(home.path().join("boards").join(&name), "scribble").unwrap();
    let game = Game::at_home(home.path(), default());
    assert!(game.was_told("is damaged") && game.is_running());
    game.quit();
    assert_eq!(fs::read(home.path().join(format!("boards/damaged-1-{name}"))).unwrap(), b"scribble");
}

#[test]
fn a_place_that_cannot_be_written_is_reported_and_play_goes_on() {
    let home = tempdir().unwrap();
    let mut game = start_with(home.path(), GLIDER);
    fs::write(home.path().join("boards"), "a file is in the way").unwrap();
    game.until(|game| game.was_told("The board cannot be kept"));
    game.press("N");
    assert_eq!(game.generation(), 1);
}
