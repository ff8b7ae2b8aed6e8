//! Strokes and shapes.

use bevy::prelude::*;
use bevy::window::WindowFocused;
use lifeboat::game::Launch;
use lifeboat::game::board::Viewport;
use lifeboat::life::Rect;

use crate::harness::{Game, cell, set};

#[test]
fn a_fast_drag_paints_an_unbroken_line() {
    let mut game = Game::empty();
    game.drag(cell(-9, 2), cell(9, 2));
    assert_eq!(game.cells(), Rect::new(-9, 2, 19, 1).cells().collect());
    assert_eq!(game.title(), "Untitled · generation 0 · population 19 · Lifeboat");
}

#[test]
fn a_drag_within_one_frame_is_not_lost() {
    let mut game = Game::empty();
    game.move_to(game.point_of(cell(0, 0)));
    game.button(MouseButton::Left, true);
    game.move_to(game.point_of(cell(2, 2)));
    game.button(MouseButton::Left, false);
    game.frame();
    assert_eq!(game.cells(), set(&[(0, 0), (1, 1), (2, 2)]));
}

#[test]
fn going_back_over_a_stroke_keeps_it_and_a_stroke_from_a_live_cell_erases() {
    let mut game = Game::empty();
    let path = [0, 4, 0].map(|x| game.point_of(cell(x, 0)));
    game.drag_points(MouseButton::Left, &path);
    assert_eq!(game.cells().len(), 5);
    game.drag(cell(2, 0), cell(8, 0));
    assert_eq!(game.cells(), set(&[(0, 0), (1, 0)]));
    game.press("Ctrl+Z");
    assert_eq!(game.cells().len(), 5, "a stroke is one step to undo");
}

#[test]
fn painting_far_from_the_origin_is_exact() {
    const FAR: i64 = 1_000_000_000_000_000;
    let mut game = Game::empty();
    game.command("Go to a cell");
    game.type_text("1e15, -1e15\n");
    game.rest();
    let (middle, zoom) = (game.get::<lifeboat::game::base::Layout>().free.center(), game.get::<Viewport>().zoom as f32);
    game.drag_points(MouseButton::Left, &[middle, middle + [2.0 * zoom, 0.0].into()]);
    assert_eq!(game.cells(), set(&[(FAR, -FAR), (FAR + 1, -FAR), (FAR + 2, -FAR)]));
}

#[test]
fn painting_is_exact_on_a_dense_screen_with_large_controls() {
    let mut game = Game::empty();
    game.resize(2560, 1600, 2.0);
    game.command("Settings");
    game.click("125%");
    game.press("Esc");
    game.rest();
    game.drag(cell(-3, 1), cell(-3, 3));
    assert_eq!(game.cells(), set(&[(-3, 1), (-3, 2), (-3, 3)]));
    assert_eq!(game.get::<Viewport>().pixels_per_point, 2.5);
}

#[test]
fn painting_works_while_running() {
    let mut game = Game::empty();
    game.press("Space");
    let (from, to) = (game.point_of(cell(0, 0)), game.point_of(cell(2, 0)));
    game.move_to(from);
    game.button(MouseButton::Left, true);
    game.move_to(to);
    game.button(MouseButton::Left, false);
    game.frames(30);
    assert!(game.is_running() && game.generation() > 5);
    assert_eq!(game.cells().len(), 3, "a blinker");
}

#[test]
fn the_first_stroke_pauses_the_welcome() {
    let mut game = Game::launch(Launch::default());
    assert!(game.is_running() && game.shows("Drag to paint") && !game.cells().is_empty());
    game.click_cell(game.get::<Viewport>().centre);
    assert!(!game.is_running());
    game.press("Space");
    assert!(game.is_running() && !game.shows("paint"));
}

#[test]
fn far_out_a_stroke_asks_for_a_closer_look() {
    let mut game = Game::empty();
    (0..10).for_each(|_| game.press("["));
    game.rest();
    game.drag(cell(0, 0), cell(50, 0));
    assert!(game.cells().is_empty() && game.was_told("Zoom in"));
}

#[test]
fn losing_focus_ends_a_stroke() {
    let mut game = Game::empty();
    game.move_to(game.point_of(cell(0, 0)));
    game.button(MouseButton::Left, true);
    game.send(WindowFocused { window: game.window, focused: false });
    game.move_to(game.point_of(cell(5, 0)));
    game.settle();
    assert_eq!(game.cells(), set(&[(0, 0)]));
}

#[test]
fn shapes_brushes_and_symmetry_paint_what_they_show() {
    let mut game = Game::empty();
    game.press("3");
    game.click("Rectangle");
    game.drag(cell(0, 0), cell(4, 3));
    assert_eq!(
        game.cells(),
        Rect::new(0, 0, 5, 4).cells().filter(|&cell| !Rect::new(1, 1, 3, 2).contains(cell)).collect()
    );

    game.click("Clear the board");
    game.press("1");
    game.click("Brush size");
    game.click("2 × 2");
    game.click("Symmetry");
    game.click("Mirror left and right");
    game.click_cell(cell(5, 0));
    assert_eq!(game.cells(), Rect::new(5, 0, 2, 2).cells().chain(Rect::new(-6, 0, 2, 2).cells()).collect());
}

#[test]
fn random_fill_takes_the_view_up_to_its_limit() {
    let mut game = Game::empty();
    game.click("Random fill");
    let (visible, cells) = (game.get::<Viewport>().visible(), game.cells());
    assert!(cells.len() as u128 > visible.area() / 4 && cells.iter().all(|&cell| visible.contains(cell)));
    (0..20).for_each(|_| game.press("["));
    game.rest();
    game.click("Random fill");
    let bounds = game.get::<lifeboat::game::board::Grid>().universe().bounds().unwrap();
    assert_eq!((bounds.width, bounds.height), (4096, 4096));
}
