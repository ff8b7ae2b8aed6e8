//! Selections, the clipboard and stamps.

use lifeboat::game::base::Clipboard;
use lifeboat::game::board::Selection;
use lifeboat::life::Rect;

use crate::harness::{Game, cell, set};

/// An L at the origin, and a lone cell at (8, 0).
fn game_with_a_selected_l() -> Game {
    let mut game = Game::with("#CXRLE Pos=0,0\no7bo$o$2o!");
    game.press("4");
    game.drag(cell(0, 0), cell(2, 2));
    game
}

#[test]
fn each_key_and_button_changes_only_the_selection_and_is_one_step_to_undo() {
    let mut game = game_with_a_selected_l();
    let start = game.cells();
    let cases: [(&str, &[(i64, i64)]); 9] = [
        ("Delete", &[(8, 0)]),
        (">", &[(0, 0), (1, 0), (2, 0), (0, 1), (8, 0)]),
        ("<", &[(0, 2), (1, 2), (2, 2), (2, 1), (8, 0)]),
        ("X", &[(2, 0), (2, 1), (2, 2), (1, 2), (8, 0)]),
        ("Y", &[(0, 0), (1, 0), (0, 1), (0, 2), (8, 0)]),
        ("Invert", &[(1, 0), (2, 0), (1, 1), (2, 1), (2, 2), (8, 0)]),
        ("Clear outside", &[(0, 0), (0, 1), (0, 2), (1, 2)]),
        ("P", &[(-1, 1), (0, 1), (0, 2), (1, 2), (8, 0)]),
        ("Crop", &[(0, 0), (0, 1), (0, 2), (1, 2)]),
    ];
    for (input, cells) in cases {
        if input.len() == 1 {
            game.press(input)
        } else {
            game.click(input)
        };
        assert_eq!(game.cells(), set(cells), "{input}");
        game.press("Ctrl+Z");
        assert_eq!((game.cells(), game.get::<Selection>().0), (start.clone(), Some(Rect::new(0, 0, 3, 3))), "{input}");
    }
    game.press("Ctrl+Y");
    assert_eq!(game.get::<Selection>().0, Some(Rect::new(0, 0, 2, 3)), "cropped to its cells");
    assert_eq!(game.cells().len(), 4);
}

#[test]
fn a_selection_moves_by_drag_and_by_arrows() {
    let mut game = game_with_a_selected_l();
    game.drag(cell(1, 1), cell(4, 2));
    game.press("←");
    assert_eq!(game.cells(), set(&[(2, 1), (2, 2), (2, 3), (3, 3), (8, 0)]));
    assert_eq!(game.get::<Selection>().0, Some(Rect::new(2, 1, 3, 3)));
    for (key, x, y) in [("Ctrl+Z", 3, 1), ("Ctrl+Z", 0, 0), ("Ctrl+Y", 3, 1)] {
        game.press(key);
        assert_eq!(game.get::<Selection>().0, Some(Rect::new(x, y, 3, 3)), "the box goes with its cells");
    }
    game.press("Esc");
    assert_eq!(game.get::<Selection>().0, None);
}

#[test]
fn a_cut_is_rle_and_pastes_as_a_stamp_until_escape() {
    let mut game = game_with_a_selected_l();
    game.press("Ctrl+X");
    assert_eq!(game.get::<Clipboard>().0.as_deref(), Some("x = 2, y = 3, rule = B3/S23\no$o$2o!\n"));
    game.press("Ctrl+V");
    game.click_cell(cell(1, 1));
    game.press("X");
    game.click_cell(cell(4, 1));
    assert_eq!(game.cells(), set(&[(0, 0), (0, 1), (0, 2), (1, 2), (5, 0), (5, 1), (5, 2), (4, 2), (8, 0)]));
    game.click("Xor: flip the cells under it");
    game.click_cell(cell(4, 1));
    game.press("Esc");
    game.click_cell(cell(4, 1));
    assert_eq!(game.cells().len(), 5);
}

#[test]
fn a_forum_post_pastes_and_other_text_is_explained() {
    let mut game = Game::empty();
    game.paste("<!DOCTYPE html><html><body>Not found</body></html>");
    assert!(game.was_told("Cannot paste") && game.find("Done").is_none());
    game.paste("Look at this:\r\n[code]x = 3, y = 1, rule = B36/S23\r\n3o![/code]\r\n");
    assert!(game.was_told("meant for B36/S23"));
    game.press("P");
    game.click("Use its rule");
    game.click_cell(cell(0, 0));
    assert_eq!(game.cells(), set(&[(0, -1), (0, 0), (0, 1)]));
    assert_eq!(game.get::<lifeboat::game::board::Grid>().universe().rule().name(), Some("HighLife"));
}

#[test]
fn select_all_copes_with_a_pattern_a_trillion_cells_wide() {
    let mut game = Game::with("2o1000000000000bo!");
    ["Ctrl+A", ">", "Ctrl+C"].into_iter().for_each(|key| game.press(key));
    assert_eq!(game.get::<Selection>().0.map(|area| (area.width, area.height)), Some((1, 1_000_000_000_003)));
    assert!(game.get::<Clipboard>().0.as_ref().unwrap().ends_with("o$o1000000000001$o!\n"));
}
