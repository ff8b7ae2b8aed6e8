//! The rule and world panels.

use crate::harness::{GLIDER, Game};

#[test]
fn the_rule_changes_by_toggle_preset_and_text() {
    let mut game = Game::with(GLIDER);
    game.click("Rule");
    game.click("Birth 6");
    assert_eq!(game.rule(), "B36/S23");
    game.click("Day & Night · B3678/S34678");
    assert_eq!(game.rule(), "B3678/S34678");
    game.fill("Rule as text", "B39/S23");
    assert!(game.shows("only 8 neighbours"));
    game.fill("Rule as text", "b2-a/s12:T30,20\n");
    assert_eq!(game.rule(), "B2-a/S12:T30,20");
}

#[test]
fn a_shortcut_and_typing_within_one_frame_reach_a_text_box_in_order() {
    let mut game = Game::with(GLIDER);
    game.click("Rule");
    game.click("Rule as text");
    for (key, down) in [("Ctrl", true), ("A", true), ("A", false), ("Ctrl", false)] {
        game.key(key, down);
    }
    game.type_text("B2/S\n");
    assert_eq!(game.rule(), "B2/S");
}

#[test]
fn a_smaller_world_says_how_many_cells_would_go() {
    let mut game = Game::with("10o!");
    game.click("World");
    game.click("Torus");
    game.fill("Set Width", "14\n");
    assert!(game.shows("3 live cells outside it would go") && game.cells().len() == 10);
    game.click("Use this world");
    assert_eq!((game.rule().as_str(), game.cells().len()), ("B3/S23:T14,80", 7));
    game.click("Undo");
    assert_eq!((game.rule().as_str(), game.cells().len()), ("B3/S23", 10));
}

#[test]
fn a_rule_typed_with_its_world_is_one_step_to_undo() {
    let mut game = Game::with(GLIDER);
    game.click("Rule");
    game.fill("Rule as text", "B2/S:P10,10\n");
    assert_eq!(game.rule(), "B2/S:P10,10");
    game.click("Undo");
    assert_eq!(game.rule(), "B3/S23");
}
