//! Fingers, on a phone's screen.

use bevy::input::touch::TouchPhase::{Ended, Moved, Started};
use bevy_egui::egui::{pos2, vec2};
use lifeboat::game::camera::Viewport;

use crate::harness::{Game, cell, set};

fn phone() -> Game {
    let mut game = Game::empty();
    game.resize(1170, 2532, 3.0);
    game.rest();
    game
}

#[test]
fn one_finger_paints_by_tap_and_by_drag() {
    let mut game = phone();
    for (phase, x, y) in [(Started, 0, 0), (Ended, 0, 0), (Started, 2, 2), (Moved, 4, 2), (Ended, 4, 2)] {
        game.touch(1, phase, game.point_of(cell(x, y)));
    }
    assert_eq!(game.cells(), set(&[(0, 0), (2, 2), (3, 2), (4, 2)]));
}

#[test]
fn two_fingers_pinch_and_leave_no_stray_cells() {
    // The first finger lands early, and may wander before the second follows.
    for wander in [0.0, 30.0] {
        let mut game = phone();
        let (left, right, zoom) = (pos2(150.0, 400.0), pos2(250.0, 400.0), game.get::<Viewport>().zoom);
        game.touch(1, Started, left + vec2(0.0, wander));
        game.touch(1, Moved, left);
        game.touch(2, Started, right);
        game.touch(1, Moved, left - vec2(50.0, 0.0));
        game.touch(2, Moved, right + vec2(50.0, 0.0));
        game.touch(2, Ended, right + vec2(50.0, 0.0));
        game.touch(1, Moved, left);
        game.touch(1, Ended, left);
        game.rest();
        assert_eq!((game.cells().len(), game.get::<Viewport>().zoom), (0, 2.0 * zoom));
    }
}

#[test]
fn the_controls_fit_a_finger_and_answer_one() {
    let mut game = phone();
    for name in ["Menu", "Library", "Draw", "Redo", "Run or pause", "Step", "Speed", "Timeline", "Clear the board"] {
        assert!(game.find(name).unwrap().size().min_elem() >= 40.0, "{name}");
    }
    let step = game.find("Step").unwrap().center();
    game.touch(1, Started, step);
    game.touch(1, Ended, step);
    game.settle();
    assert_eq!((game.generation(), game.cells().len()), (1, 0));
}
