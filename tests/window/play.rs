//! Playing with a real mouse and keyboard.

use crate::desktop::Desktop;

const BOARD: [u8; 3] = [0x0B, 0x12, 0x20];
pub const PANEL: [u8; 3] = [0x13, 0x1C, 0x30];
const NEWBORN: [u8; 3] = [0xD9, 0xFF, 0xF4];
const YOUNG: [u8; 3] = [0x4F, 0xE3, 0xC1];

/// The game on an empty board, where a cell is 16 pixels and the one at (0, 0) has its middle at (678, 380).
pub fn start_empty(desktop: &Desktop) -> crate::desktop::Running {
    std::fs::write(desktop.home.path().join("empty.rle"), "#N Empty\nx = 0, y = 0\n!").unwrap();
    let game = desktop.start(&["empty.rle"]);
    desktop.wait_for_pixel(700, 20, PANEL);
    game
}

#[test]
fn a_painted_blinker_shows_steps_and_runs() {
    let desktop = Desktop::new();
    let _game = start_empty(&desktop);
    desktop.wait_for_pixel(678, 380, BOARD);
    desktop.xdotool("mousemove 662 380 mousedown 1 mousemove 694 380 mouseup 1 mousemove 900 500");
    desktop.wait_for_title("Empty · generation 0 · population 3 · Lifeboat");
    desktop.wait_for_pixel(662, 380, NEWBORN);

    desktop.xdotool("key n");
    desktop.wait_for_title("generation 1 · population 3");
    desktop.wait_for_pixel(678, 364, NEWBORN);
    desktop.wait_for_pixel(678, 380, YOUNG);

    desktop.xdotool("key space");
    desktop.wait_for_title("Empty · running · Lifeboat");
    desktop.xdotool("key shift+Delete");
    desktop.wait_for_title("generation 0 · population 0");
    desktop.wait_for_pixel(678, 380, BOARD);
}

#[test]
fn without_a_display_or_an_adapter_one_sentence_says_what_to_do() {
    let desktop = Desktop::new();
    for (variable, cause) in [("DISPLAY", "no display"), ("VK_ICD_FILENAMES", "no usable graphics adapter")] {
        let output = desktop.command(env!("CARGO_BIN_EXE_lifeboat")).env(variable, "/none").output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(message.contains(cause) && message.contains("lifeboat lab"), "{message}");
        assert_eq!((output.status.code(), message.lines().count()), (Some(1), 1), "{message}");
    }
}
