//! Fingers, on a phone's screen.

use bevy::input::touch::TouchPhase::{Canceled, Ended, Moved, Started};
use bevy_egui::egui::{pos2, vec2};
use lifeboat::game::Launch;
use lifeboat::game::board::Grid;
use lifeboat::game::board::Viewport;

use crate::harness::{GLIDER, Game, cell, set};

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

/// The ways in which a stroke turns out not to have been meant: a second finger on the board, one on a control, and
/// the system taking the touch away.
const INTERRUPTIONS: [fn(&mut Game); 3] = [
    |game| game.touch(2, Started, pos2(300.0, 500.0)),
    |game| game.touch(2, Started, game.find("Population").unwrap().center()),
    |game| game.touch(1, Canceled, pos2(100.0, 250.0)),
];

fn interrupted_stroke(game: &mut Game, slide: f32, interrupt: fn(&mut Game)) {
    game.touch(1, Started, pos2(100.0, 250.0 + slide));
    game.touch(1, Moved, pos2(100.0, 250.0));
    game.frames(10);
    interrupt(game);
    [2, 1].into_iter().for_each(|finger| game.touch(finger, Ended, pos2(100.0, 250.0)));
    game.settle();
}

#[test]
fn an_interrupted_stroke_leaves_no_cells_and_keeps_undo_and_redo() {
    for (interrupt, slide) in INTERRUPTIONS.into_iter().flat_map(|interrupt| [(interrupt, 18.0), (interrupt, 120.0)]) {
        let mut game = phone();
        game.click_cell(cell(5, 5));
        game.click("Undo");
        interrupted_stroke(&mut game, slide, interrupt);
        assert!(game.cells().is_empty());
        game.click("Redo");
        assert_eq!(game.cells(), set(&[(5, 5)]));
    }
}

#[test]
fn an_interrupted_stroke_leaves_a_running_board_running_and_untouched() {
    for interrupt in INTERRUPTIONS {
        let mut game = Game::with(GLIDER);
        game.resize(1170, 2532, 3.0);
        game.rest();
        game.press("Space");
        interrupted_stroke(&mut game, 90.0, interrupt);
        assert!(game.is_running());
        assert_eq!((game.cells().len(), game.get::<Grid>().document().is_edited()), (5, false));
    }
}

#[test]
fn a_pinch_leaves_the_welcome_running() {
    let mut game = Game::launch(Launch::default());
    game.resize(1170, 2532, 3.0);
    interrupted_stroke(&mut game, 18.0, INTERRUPTIONS[0]);
    assert!(game.is_running() && game.shows("Drag to paint"));
}
