//! The inspector, the census, settling, plots and searches.

use std::fs;

use lifeboat::game::base::Layout;
use lifeboat::game::board::Viewport;
use tempfile::tempdir;

use crate::harness::{GLIDER, Game, cell};

#[test]
fn the_inspector_tells_a_cell_s_fate() {
    let mut game = Game::with("3o!");
    game.press("6");
    for (place, fate) in [(cell(0, 0), "Dies of loneliness"), (cell(1, 0), "Survives"), (cell(1, 1), "Is born")] {
        game.move_to(game.point_of(place));
        game.settle();
        assert!(game.shows(fate), "{fate}");
    }
}

#[test]
fn identify_speaks_of_the_selection_if_there_is_one() {
    let mut game = Game::with("bo8b2o$2bo7b2o$3o!");
    game.press("4");
    game.drag(cell(-1, -1), cell(3, 3));
    game.click("Identify");
    game.until(|game| game.shows("Spaceship, c/4 diagonal"));
    assert!(game.shows("xq4_153"));
}

#[test]
fn the_game_pauses_where_it_settles_and_the_census_flies_to_a_glider() {
    let mut game = Game::with_built_in("r-pentomino");
    game.click("Discover");
    game.click("Pause when it settles");
    (0..6).for_each(|_| game.press("+"));
    game.press("Space");
    game.until(|game| game.title().contains("generation 1103 · population 116"));
    game.until(|game| game.shows("25 objects at generation 1,103"));
    game.settle();
    assert!(game.was_told("Settled at generation 1,103, with 116 cells and 6 spaceships escaping"));
    assert!(game.shows("8 × Block") && game.shows("4 × Beehive"));
    game.click("6 × Glider");
    game.rest();
    let view = game.get::<Viewport>().visible();
    assert_eq!(game.cells().into_iter().filter(|&cell| view.contains(cell)).count(), 5);
    game.press("Space");
    game.until(|game| game.generation() > 1200);
}

#[test]
fn controls_stay_where_they_are_when_a_result_comes_in() {
    let mut game = Game::with_built_in("acorn");
    game.click("Discover");
    let place = game.find("Pause when it settles").unwrap();
    game.until(|game| game.shows("Settles at generation 5,206"));
    game.settle();
    assert_eq!(game.find("Pause when it settles"), Some(place));

    game.click("Plots");
    game.rest();
    let place = game.find("Export CSV").unwrap();
    game.click("10,000");
    assert_eq!(game.find("Export CSV"), Some(place));
}

#[test]
fn a_plot_leaves_room_for_its_export_button_in_a_small_window() {
    let mut game = Game::with(GLIDER);
    game.resize(800, 600, 1.0);
    game.command("Plots");
    game.rest();
    assert!(game.get::<Layout>().drawer.shrink(8.0).contains_rect(game.find("Export CSV").unwrap()));
}

#[test]
fn a_plot_is_exported_with_its_rival_rules() {
    let (folder, mut game) = (tempdir().unwrap(), Game::with(GLIDER));
    let path = folder.path().join("plot.csv");
    game.command("Plots");
    game.click("Add a rule");
    game.click("HighLife");
    game.until(Game::is_asleep);
    game.click("Export CSV");
    game.choose_file(&path);
    game.until(|_| path.exists());
    let table = fs::read_to_string(path).unwrap();
    assert!(table.starts_with("rule,generation,population,births,deaths\nB3/S23,0,5,0,0\nB3/S23,1,5,2,2\n"));
    assert!(table.ends_with("B36/S23,100,5,2,2\n"));
}

#[test]
fn a_search_shows_its_finds_and_opens_their_soups() {
    let mut game = Game::empty();
    game.command("Soups");
    game.click("100");
    game.click("Search soups");
    game.until(|game| game.shows("100 soups"));
    game.settle();
    game.click("Longest-lived");
    let longest = game
        .widgets()
        .into_iter()
        .filter(|(name, _)| name.ends_with(" generations"))
        .min_by_key(|(_, place)| place.top() as i32);
    let name = longest.unwrap().0;
    game.click(&name);
    assert!(game.title().starts_with("Soup "));
    game.click("Census");
    game.until(|game| game.shows(&format!("Settles at generation {}", name.trim_end_matches(" generations"))));
}

#[test]
fn the_gallery_of_still_lifes_hands_out_stamps() {
    let mut game = Game::empty();
    game.command("Still lifes");
    game.until(|game| game.shows("9 still lifes of 8 cells"));
    game.click("xs8_6996");
    game.click_cell(cell(0, 0));
    assert_eq!(game.cells().len(), 8);
}
