//! The classroom lab in the game, held against the one in the terminal.

use std::io::Write;
use std::process::{Command, Stdio};

use bevy::prelude::default;
use lifeboat::game::Launch;
use lifeboat::play::lab::EXERCISES;

use crate::harness::{GLIDER, Game, set};

fn terminal(typed: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lifeboat"));
    let mut lab = command
        .args(["lab", "--steps", "10"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    lab.stdin.take().unwrap().write_all(typed.as_bytes()).unwrap();
    String::from_utf8(lab.wait_with_output().unwrap().stdout).unwrap()
}

#[test]
fn the_four_exercises_give_the_terminal_s_boards_and_verdicts() {
    let mut game = Game::launch(Launch { lab: true, ..default() });
    let endings = [("period 2", 2), ("is stable", 1), ("not stable within 10", 10), ("not stable within 10", 10)];
    for (exercise, (verdict, generation)) in EXERCISES.iter().zip(endings) {
        game.click(exercise.name);
        game.click("Run until stable");
        game.until(|game| !game.is_running());
        assert!(game.shows(verdict) && game.generation() == generation, "{}", exercise.name);
        game.click("Copy as text");
        assert_eq!(game.copied(), terminal(&exercise.typed()));
    }
}

#[test]
fn typed_cells_count_from_one_and_a_mistake_costs_no_other() {
    let mut game = Game::with(GLIDER);
    game.command("Classroom lab");
    game.fill("Rows and columns", "1 1\n21 4\n(20, 80)");
    game.click("Add these cells");
    assert_eq!(game.cells(), set(&[(-40, -10), (39, 9)]));
    assert!(game.shows("Row 21, column 4 is outside the world"));
    game.click("Undo");
    game.click("Undo");
    assert!(game.cells().len() == 5 && !game.shows("Add these cells"));
}
