//! The manual's key table is the game's.

use lifeboat::game::base::{Actions, Keymap, Section};

use crate::harness::Game;

#[test]
fn the_manual_lists_exactly_the_keys_that_work() {
    let game = Game::empty();
    let (keymap, actions) = (game.get::<Keymap>(), game.get::<Actions>());
    let line =
        |(keys, help): (Vec<String>, &str)| format!("| `{}` | {help} |\n", keys.join("` `").replace("Cmd", "Ctrl"));
    let lines: String = Section::ALL
        .into_iter()
        .flat_map(|section| keymap.help_lines(&actions.in_section(section)))
        .map(line)
        .collect();
    let table = format!("| keys | action |\n|---|---|\n{lines}\n");
    assert!(include_str!("../../docs/playing.md").contains(&table), "docs/playing.md should have:\n{table}");
}
