//! Lessons and puzzles, played with the mouse.

use std::fs;

use bevy::prelude::default;
use lifeboat::game::board::Viewport;
use lifeboat::play::puzzles::{self, Puzzle};
use tempfile::tempdir;

use crate::harness::{GLIDER, Game};

fn solve(game: &mut Game, puzzle: &Puzzle) {
    game.rest();
    puzzle.solution.cells().for_each(|cell| game.click_cell(cell));
    game.click("Try it");
    game.until(|game| game.shows("Solved!") || game.shows("Not yet") || game.shows("Skip to the end"));
    if game.shows("Skip to the end") {
        game.app
            .world_mut()
            .resource_mut::<lifeboat::game::board::Playback>()
            .set_speed(lifeboat::game::board::Speed::at(10));
    }
    game.until(|game| game.shows("Solved!") || game.shows("Not yet"));
    game.settle();
    assert!(game.shows("Solved!"), "{}", puzzle.title);
}

#[test]
fn the_whole_tour_can_be_clicked_through_and_progress_is_kept() {
    let home = tempdir().unwrap();
    let mut game = Game::at_home(home.path(), default());
    game.click("Learn");
    game.click("Loneliness");
    for puzzle in puzzles::lessons().iter().chain(puzzles::puzzles()) {
        solve(&mut game, puzzle);
        if game.find("Next").is_some() {
            game.click("Next");
        }
    }
    game.quit();
    let mut game = Game::at_home(home.path(), default());
    game.click("Learn");
    assert!(game.shows("Lessons · 7 of 7") && game.shows(&format!("Puzzles · {0} of {0}", puzzles::puzzles().len())));
}

#[test]
fn a_puzzle_keeps_to_its_area_and_budget_and_never_costs_the_sandbox() {
    let (mut game, pop) = (Game::with(GLIDER), &puzzles::puzzles()[0]);
    game.press("N");
    game.press("KeyD");
    game.rest();
    let sandbox = (game.cells(), game.generation(), *game.get::<Viewport>());
    game.click("Learn");
    game.click(&pop.title);
    game.rest();
    game.click("Try it");
    game.until(|game| game.shows("Not yet"));
    game.click("Try again");
    game.click_cell(pop.area.top_left());
    assert!(game.was_told("only the orange squares"));
    pop.paintable.cells().take(2).for_each(|cell| game.click_cell(cell));
    assert!(game.was_told("at most 1 cell") && game.cells().len() == 5);
    game.click("Hint");
    assert!(game.shows(&pop.hints[0]));
    game.click("Start over");
    assert_eq!(game.cells().len(), 4);
    game.press("Esc");
    assert_eq!((game.cells(), game.generation(), *game.get::<Viewport>()), sandbox);
    game.press("Ctrl+Z");
    assert_eq!(game.generation(), 0);
}

#[test]
fn a_teacher_s_file_opens_like_a_pattern() {
    let (folder, mut game) = (tempdir().unwrap(), Game::empty());
    let text = "version = 1\ntitle = \"Homework\"\ntask = \"Hold still.\"\nbudget = 1\ngoal = \"still\"\nboard = '''\n.O.\nO_O\n.+.\n'''\n";
    let path = folder.path().join("homework.toml");
    fs::write(&path, text).unwrap();
    game.drop_file(&path);
    game.until(|game| game.shows("Hold still."));
    solve(&mut game, &puzzles::read(text.as_bytes()).unwrap());
}

#[test]
fn a_puzzle_neither_shows_nor_runs_what_it_does_not_allow() {
    let mut game = Game::with(GLIDER);
    let forbidden = ["Random fill", "Clear the board", "Shapes", "Select", "Rule", "World"];
    assert!(forbidden.iter().all(|name| game.find(name).is_some()));
    game.click("Learn");
    game.click("Loneliness");
    game.rest();
    assert_eq!(forbidden.into_iter().find(|name| game.find(name).is_some()), None);
    let start = game.cells();
    game.click_cell(puzzles::lessons()[0].paintable.cells().next().unwrap());
    let painted = game.cells();
    ["Shift+Delete", "Ctrl+A", "Delete", "3"].into_iter().for_each(|key| game.press(key));
    game.press("Ctrl+K");
    game.type_text("Random fill");
    assert!(game.shows("No command has those words") && game.cells() == painted && painted != start);

    ["Esc", "Esc"].into_iter().for_each(|key| game.press(key));
    assert!(game.cells().len() == 5 && forbidden.iter().all(|name| game.find(name).is_some()));
}
