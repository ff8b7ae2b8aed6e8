//! The manual's key table is the action table.

use lifeboat::game::action::SECTIONS;
use lifeboat::game::keymap::{Keymap, Preset};

#[test]
fn the_manual_lists_exactly_the_keys_that_work() {
    let keymap = Keymap::new(Preset::Lifeboat, &Default::default());
    let line =
        |(keys, help): (Vec<String>, &str)| format!("| `{}` | {help} |\n", keys.join("` `").replace("Cmd", "Ctrl"));
    let lines: String = SECTIONS.iter().flat_map(|(_, rows)| keymap.help_lines(rows)).map(line).collect();
    let table = format!("| keys | action |\n|---|---|\n{lines}\n");
    assert!(include_str!("../../docs/playing.md").contains(&table), "docs/playing.md should have:\n{table}");
}
