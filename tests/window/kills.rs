//! The autosave, under signals. `KILLS` makes a longer run of SIGKILLs.

use std::fs;
use std::time::Duration;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::desktop::Desktop;
use crate::play::{PANEL, start_empty};

#[test]
fn killed_at_any_moment_the_game_restarts_with_a_true_and_no_older_board() {
    let (desktop, lifeboat) = (Desktop::new(), env!("CARGO_BIN_EXE_lifeboat"));
    let soup = desktop.output(lifeboat, &["soup", "--size", "900x900", "--seed", "1"]);
    fs::write(desktop.home.path().join("soup.rle"), soup).unwrap();
    let folder = desktop.home.path().join(".local/share/lifeboat/boards");
    let names =
        || fs::read_dir(&folder).into_iter().flatten().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut game = desktop.start(&["soup.rle"]);
    desktop.wait_for("a save", || names().any(|name| name.starts_with("board-")));

    let (mut random, mut last) = (Xoshiro256PlusPlus::seed_from_u64(1), 0);
    for kill in 0..std::env::var("KILLS").map_or(8, |text| text.parse().unwrap()) {
        let before: Vec<String> = names().collect();
        desktop.xdotool("key space");
        // Every other kill is aimed at a write, which chance would seldom hit.
        if kill % 2 == 0 {
            desktop.watch_for("a write", || names().any(|name| !before.contains(&name)));
            std::thread::sleep(Duration::from_micros(random.next_u64() % 2000));
        } else {
            std::thread::sleep(Duration::from_millis(random.next_u64() % 7000));
        }
        drop(game);
        desktop.wait_for("no window", || desktop.title().is_empty());
        game = desktop.start(&[]);

        let title = desktop.title();
        let [generation, population] =
            [1, 2].map(|part| title.split(" · ").nth(part).unwrap().rsplit(' ').next().unwrap());
        let truth = desktop.output(lifeboat, &["run", "soup.rle", "-g", generation, "--json"]);
        assert!(truth.contains(&format!("\"population\":{population},")), "{title} against {truth}");
        assert!(generation.parse::<u64>().unwrap() >= last && !names().any(|name| name.contains("damaged")));
        last = generation.parse().unwrap();
    }
    assert!(last > 0, "the run was never saved");
}

#[test]
fn an_edit_made_just_before_sigterm_or_sighup_is_there_at_the_next_start() {
    let desktop = Desktop::new();
    let mut game = start_empty(&desktop);
    for (signal, population) in [("-TERM", 1), ("-HUP", 2), ("-INT", 3)] {
        desktop.xdotool(&format!("mousemove {} 380 click 1", 646 + 32 * population));
        desktop.watch_for("the cell", || desktop.title().contains(&format!("population {population}")));
        desktop.output("kill", &[signal, &game.0.id().to_string()]);
        assert!(game.0.wait().unwrap().success(), "{signal}");
        game = desktop.start(&[]);
        assert!(desktop.title().contains(&format!("population {population}")), "{signal}: {}", desktop.title());
        desktop.wait_for_pixel(700, 20, PANEL);
    }
}
