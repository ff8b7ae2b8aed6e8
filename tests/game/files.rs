//! Opening, saving, exporting and links.

use std::fs;

use lifeboat::game::board::Viewport;

use tempfile::tempdir;

use crate::harness::{GLIDER, Game, cell};

#[test]
fn a_dropped_file_opens_paused_and_a_bad_one_leaves_the_board() {
    let (folder, mut game) = (tempdir().unwrap(), Game::with(GLIDER));
    let [good, bad] = ["row.cells", "bad.rle"].map(|name| folder.path().join(name));
    fs::write(&good, "!Author: Ada\n!Four in a row.\nOOOO\n").unwrap();
    fs::write(&bad, "x = 3, y = 3\nbo$2b?o!").unwrap();
    game.drop_file(&bad);
    game.until(|game| game.was_told("bad.rle: line 2"));
    assert_eq!(game.cells().len(), 5);

    game.press("Space");
    game.drop_file(&good);
    game.until(|game| game.title() == "row · generation 0 · population 4 · Lifeboat");
    game.command("About this");
    assert!(game.shows("Ada") && game.shows("Four in a row."));
    game.press("Ctrl+Z");
    assert_eq!(game.cells().len(), 5);
    game.command("Recent");
    game.click("row.cells");
    game.until(|game| game.cells().len() == 4);
}

#[test]
fn save_asks_for_a_name_once_and_open_reads_the_file_back() {
    let (folder, mut game) = (tempdir().unwrap(), Game::with(GLIDER));
    let path = folder.path().join("mine.mc.gz");
    game.press("Ctrl+S");
    game.choose_file(&path);
    game.until(|game| game.title().starts_with("mine · "));
    game.click_cell(cell(6, 0));
    assert!(game.shows("edited"));
    game.press("Ctrl+S");
    game.until(|game| !game.shows("edited"));

    let mut other = Game::empty();
    other.press("Ctrl+O");
    other.choose_file(&path);
    other.until(|other| other.cells() == game.cells());
}

#[test]
fn after_a_lossy_open_save_asks_for_a_new_name() {
    let (folder, mut game) = (tempdir().unwrap(), Game::empty());
    let (path, text) = (folder.path().join("marked.rle"), "x = 3, y = 1, rule = LifeHistory\nABC!");
    fs::write(&path, text).unwrap();
    game.drop_file(&path);
    game.until(|game| game.was_told("markings"));
    game.press("Ctrl+S");
    game.press("Enter");
    game.until(|_| folder.path().join("marked-copy.rle").exists());
    assert_eq!(fs::read_to_string(path).unwrap(), text);
}

#[test]
fn a_failed_save_is_reported_and_the_board_stays_edited() {
    let (folder, mut game) = (tempdir().unwrap(), Game::empty());
    game.click_cell(cell(0, 0));
    game.press("Ctrl+S");
    game.choose_file(&folder.path().join("nowhere/a.rle"));
    game.until(|game| game.was_told("was not saved: its folder does not exist"));
    assert!(game.shows("edited"));
}

#[test]
fn pictures_are_exported_in_each_kind() {
    let (folder, mut game) = (tempdir().unwrap(), Game::with_built_in("pulsar"));
    game.command("Export a picture");
    for (kind, ending, start) in
        [("PNG", "png", &b"\x89PNG"[..]), ("SVG", "svg", b"<"), ("Looping GIF", "gif", b"GIF89a")]
    {
        game.click(kind);
        game.click("Export");
        game.choose_file(&folder.path().join("pulsar"));
        game.until(|game| game.was_told(&format!("pulsar.{ending}")));
        assert!(fs::read(folder.path().join("pulsar").with_extension(ending)).unwrap().starts_with(start));
    }
}

#[test]
fn a_copied_link_opens_with_its_rule_and_view_when_pasted() {
    let mut sender = Game::with("#N Far\n#CXRLE Pos=5000,-70\nx = 3, y = 3, rule = B36/S23\nb2o$2o$bo!");
    sender.press("N");
    sender.command("Copy link");
    let mut game = Game::with(GLIDER);
    game.paste(&format!("https://example.org/life/{}", sender.copied()));
    game.rest();
    assert_eq!((game.title(), game.cells()), (sender.title(), sender.cells()));
    assert_eq!(game.rule(), "B36/S23");
    assert!(game.get::<Viewport>().visible().contains(cell(5000, -70)));

    game.paste(&sender.copied()[..30]);
    assert!(game.was_told("damaged") && game.cells() == sender.cells());
    game.paste("#lab");
    assert!(game.shows("Run until stable") && game.rule() == "B3/S23:P80,20");
}
