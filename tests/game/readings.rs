//! Boards as students' programs print them, and pictures: by Open, by a drop and by paste.

use std::fs;

use bevy::prelude::*;
use tempfile::tempdir;

use crate::harness::{Game, cell, normalised, set};

const GLIDER: &[(i64, i64)] = &[(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
const BLOCK: &[(i64, i64)] = &[(0, 0), (1, 0), (0, 1), (1, 1)];

/// Each brings this text in; a pasted pattern still has to be put down.
const WAYS_IN: [fn(&mut Game, &std::path::Path); 3] = [
    |game, path| game.drop_file(path),
    |game, path| {
        game.press("Ctrl+O");
        game.choose_file(path);
    },
    |game, path| game.paste(&fs::read_to_string(path).unwrap()),
];

fn put_down_any_stamp(game: &mut Game) {
    game.until(|game| !game.cells().is_empty() || game.find("Done").is_some());
    if game.find("Done").is_some() {
        game.click_cell(cell(0, 0));
        game.press("Esc");
    }
}

#[test]
fn grids_and_other_plain_boards_come_in_by_every_way() {
    let (folder, mut game) = (tempdir().unwrap(), Game::empty());
    let path = folder.path().join("board.txt");
    for (text, cells) in [
        ("##..\n##..\n....", BLOCK),
        ("-O-\n--O\nOOO", GLIDER),
        ("_*_\n__*\n***", GLIDER),
        ("bob\nbbo\nooo", GLIDER),
        ("! block\n2O\n2O", BLOCK),
        ("3 3\n.O.\n..O\nOOO", GLIDER),
        ("[[0, 1, 0], [0, 0, 1], [1, 1, 1]]", GLIDER),
        ("row,col\n0,1\n1,2\n2,0\n2,1\n2,2\n-1,-1", GLIDER),
    ] {
        fs::write(&path, text).unwrap();
        for way_in in WAYS_IN {
            way_in(&mut game, &path);
            put_down_any_stamp(&mut game);
            assert_eq!(normalised(&game.cells()), set(cells), "{text}");
            game.press("Shift+Delete");
        }
    }
    assert!(game.was_told("`#` taken as alive"));
}

#[test]
fn a_board_with_two_readings_shows_both_to_pick_from() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("board.txt");
    fs::write(&path, "oXo\nooX\nXXX").unwrap();
    for (way_in, (label, population)) in WAYS_IN.into_iter().zip([("`X`", 5), ("`o`", 4), ("`X`", 5)]) {
        let mut game = Game::empty();
        way_in(&mut game, &path);
        game.until(|game| game.shows("`X` taken as alive") && game.shows("`o` taken as alive"));
        game.settle();
        assert!(game.cells().is_empty());
        game.click(&format!("{label} taken as alive"));
        put_down_any_stamp(&mut game);
        assert_eq!(game.cells().len(), population);
    }
}

#[test]
fn a_picture_becomes_cells_by_a_threshold_that_can_be_moved() {
    let (folder, mut game) = (tempdir().unwrap(), Game::empty());
    let path = folder.path().join("greys.pgm");
    fs::write(&path, "P2\n5 3\n255\n255 255 255 255 255\n255 0 60 230 255\n255 255 255 255 255\n").unwrap();
    game.drop_file(&path);
    game.until(|game| game.shows("Use these cells"));
    game.settle();
    assert!(game.shows("2 cells"));
    let slider = game.find("Set threshold").unwrap();
    game.drag_points(MouseButton::Left, &[slider.center(), slider.left_center()]);
    game.click("Use these cells");
    game.until(|game| game.title() == "greys · generation 0 · population 1 · Lifeboat");
}

#[test]
fn an_exported_picture_opens_as_the_pattern_that_it_shows() {
    let (folder, mut game) = (tempdir().unwrap(), Game::with("x = 3, y = 3, rule = B36/S23\nb2o$2o$bo!"));
    let path = folder.path().join("mine.png");
    game.command("Export a picture");
    game.click("Export");
    game.choose_file(&path);
    game.until(|game| game.was_told("Saved"));
    let mut other = Game::empty();
    other.drop_file(&path);
    other.until(|other| other.cells() == game.cells() && other.rule() == "B36/S23");
}
