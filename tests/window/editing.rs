//! The editor's loop, from the library to Golly.

use std::fs;

use crate::desktop::Desktop;
use crate::play::start_empty;

#[test]
fn two_gliders_are_collided_moved_collided_again_and_copied_for_golly() {
    let desktop = Desktop::new();
    let _game = start_empty(&desktop);
    let play = |steps: &[&str], title: &str| {
        steps.iter().for_each(|step| desktop.slowly(step));
        desktop.wait_for_title(title);
    };
    // The glider is the library's first row. Flipped, the second crosses the path of the first.
    play(&["key l", "mousemove 1100 270", "click 1", "mousemove 600 460", "click 1"], "population 5");
    play(&["key x", "mousemove 408 476", "click 1", "key Escape"], "generation 0 · population 10");
    let collide = ["key ctrl+k", "type jump", "key Return", "type 200", "key Return"];
    play(&collide, "generation 200 · ");
    let first_ending = desktop.title();

    play(&["mousemove 1000 676", "mousedown 1", "mousemove 300 676", "mouseup 1"], "generation 0 · population 10");
    play(
        &["key 4", "mousemove 350 420", "mousedown 1", "mousemove 470 530", "mouseup 1", "key Right"],
        "population 10",
    );
    play(&["key Escape", "key ctrl+c"], "generation 0");
    let start = desktop.output("xclip", &["-selection", "clipboard", "-o"]);
    play(&collide, "generation 200 · ");
    assert_ne!(desktop.title(), first_ending, "a cell's difference changes the collision");
    desktop.slowly("key ctrl+c");
    let end = desktop.output("xclip", &["-selection", "clipboard", "-o"]);

    for (text, generations) in [(start, "200"), (end, "0")] {
        fs::write(desktop.home.path().join("copied.rle"), text).unwrap();
        let golly = desktop.output("bgolly", &["-m", generations, "copied.rle"]);
        let population = golly.rsplit(": ").next().unwrap();
        assert!(
            desktop.title().contains(&format!("population {population} · ")),
            "{golly} against {}",
            desktop.title()
        );
    }
}
