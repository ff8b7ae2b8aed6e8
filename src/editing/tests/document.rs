//! The board in play: long timelines, huge patterns, memory budgets and refusals.

use super::{GLIDER, R_PENTOMINO, cells_of, document_of, dot, drawn, run_to, stored};
use crate::editing::timeline::MAX_SAMPLES;
use crate::editing::{Document, Edit, EditError, RegionEdit, StampMode};
use crate::formats::Pattern;
use crate::life::{Budget, COORDINATE_LIMIT, Cell, Limit, Options, Orientation, Rect, Snapshot};

#[test]
fn a_slow_run_has_every_generation_on_its_curve() {
    let mut board = document_of(drawn(R_PENTOMINO));
    (1..=300).for_each(|frame| run_to(&mut board, frame * 4));
    let curve = board.timeline().curve();
    assert!(curve.iter().map(|sample| sample.generation).eq(0..=1200));
    assert_eq!((curve[0].population, curve[821].population, curve[1103].population), (5, 319, 116));
}

#[test]
fn the_curve_stays_bounded_and_even() {
    let mut board = document_of(drawn(GLIDER));
    (1..=20_000).for_each(|generation| run_to(&mut board, generation));
    let curve = board.timeline().curve();
    assert!(curve.len() <= MAX_SAMPLES);
    assert_eq!((curve[0].generation, board.timeline().last()), (0, 20_000));
    assert!(curve.windows(2).all(|pair| (1..40).contains(&(pair[1].generation - pair[0].generation))));
}

#[test]
fn the_timeline_holds_after_a_jump_of_two_to_the_forty() {
    let glider_at = |generation: u64| drawn(GLIDER).translated(generation as i64 / 4, generation as i64 / 4).unwrap();
    let mut board = document_of(drawn(GLIDER));
    for generation in [1 << 40, (1 << 40) - 4, 1_000_000, 1 << 39, 0] {
        run_to(&mut board, generation);
        assert_eq!(board.pattern().cells, glider_at(generation));
    }
    assert_eq!(board.timeline().last(), 1 << 40);
}

#[test]
fn editing_in_the_past_starts_a_new_future_and_undo_brings_the_old_one_back() {
    let mut board = document_of(drawn(R_PENTOMINO));
    run_to(&mut board, 40);
    board.apply(Edit::Stamp { cells: drawn(GLIDER).translated(90, 0).unwrap(), mode: StampMode::Or }).unwrap();
    run_to(&mut board, 80);
    let old_future = cells_of(&board);

    run_to(&mut board, 10);
    board.apply(Edit::Region(Rect::new(0, 0, 9, 9), RegionEdit::Invert)).unwrap();
    assert_eq!((board.timeline().last(), board.timeline().marks().collect()), (10, vec![10]));

    board.undo().unwrap();
    assert_eq!((board.timeline().last(), board.timeline().marks().collect()), (80, vec![40]));
    run_to(&mut board, 80);
    assert_eq!(cells_of(&board), old_future);
}

#[test]
fn a_stroke_on_a_running_board_is_one_step() {
    let mut board = document_of(drawn(GLIDER));
    run_to(&mut board, 8);
    let before = board.pattern();
    board.begin();
    for frame in 0..5 {
        board.add(dot(50 + frame, 0)).unwrap();
        run_to(&mut board, 9 + frame as u64);
    }
    board.commit();
    board.undo().unwrap();
    assert!(board.pattern() == before);
}

#[test]
fn the_past_stays_within_its_budget_and_stays_true() {
    let max_memory = 4 << 20;
    let area = Rect::new(0, 0, 256, 256);
    let soup = |seed| RegionEdit::Random { density: 0.5, seed };
    let mut board = Document::new(Pattern::default(), Options { max_memory, ..Options::default() }).unwrap();
    let mut seen = Vec::new();
    for round in 0..150 {
        board.apply(Edit::Region(area, soup(round))).unwrap();
        run_to(&mut board, 4 * round + 2);
        seen.push(board.pattern());
        board.end_run();
        run_to(&mut board, 4 * round + 4);
        // Three eighths, and the newest undo step, which is kept whatever its size and may hold a full timeline.
        assert!(board.past_memory() as u64 <= max_memory * 13 / 32, "{} bytes", board.past_memory());
    }
    let first = board.timeline().first();
    assert!((1..596).contains(&first), "the oldest edits had to go, and the newest to stay: {first}");
    for pattern in seen.iter().rev().filter(|pattern| pattern.generation >= first) {
        run_to(&mut board, pattern.generation);
        assert!(board.pattern() == *pattern);
    }
    board.apply(Edit::Reset).unwrap();
    assert_eq!(board.pattern().cells, Snapshot::random(area, 0.5, 0, max_memory).unwrap());
}

#[test]
fn a_selection_a_million_million_cells_wide_is_edited_by_its_structure() {
    let far = 1_000_000_000_000;
    let mut board = document_of([Cell::new(0, 0), Cell::new(1, 0), Cell::new(far, 5)].into_iter().collect());
    let (original, mut area) = (cells_of(&board), board.universe().bounds().unwrap());
    let turn = RegionEdit::Orient(Orientation::Clockwise);
    for _ in 0..4 {
        board.apply(Edit::Region(area, turn)).unwrap();
        area = turn.area_after(area);
        assert_eq!(board.universe().bounds(), Some(area));
    }
    assert_eq!(cells_of(&board), original);
    board.apply(Edit::Region(area, RegionEdit::Delete)).unwrap();
    assert_eq!(board.universe().population(), 0);
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut board = document_of(drawn(GLIDER));
    let huge = Rect::new(0, 0, 1 << 40, 1 << 40);
    let soup = board.apply(Edit::Region(huge, RegionEdit::Random { density: 0.5, seed: 1 }));
    assert!(matches!(soup, Err(EditError::Limit(Limit::Memory))));
    let off_the_plane = board.apply(Edit::Region(huge, RegionEdit::Move { dx: COORDINATE_LIMIT, dy: 0 }));
    assert!(matches!(off_the_plane, Err(EditError::Limit(Limit::Coordinates))));
    assert_eq!((board.pattern().cells, board.can_undo(), board.is_edited()), (drawn(GLIDER), false, false));
}

#[test]
fn a_run_into_a_limit_keeps_its_timeline() {
    let edge = COORDINATE_LIMIT - 8;
    let start = drawn(GLIDER).translated(edge, edge).unwrap();
    let mut board = document_of(start.clone());
    assert!(matches!(board.go_to(100, Budget::UNLIMITED), Err(EditError::Limit(Limit::Coordinates))));
    assert_eq!((board.universe().population(), board.timeline().last()), (5, board.universe().generation()));
    run_to(&mut board, 0);
    assert_eq!(board.pattern().cells, start);
}

#[test]
fn only_edits_that_are_in_no_file_count_as_edited() {
    let mut board = document_of(drawn(GLIDER));
    run_to(&mut board, 4);
    assert!(!board.is_edited());
    board.apply(dot(9, 9)).unwrap();
    assert!(board.is_edited());
    board.mark_saved();
    assert!(!board.is_edited());
    board.undo().unwrap();
    assert!(board.is_edited());
}

#[test]
fn a_resumed_board_steps_back_and_keeps_the_edits_ahead_of_it() {
    for start in [drawn(R_PENTOMINO), Snapshot::default()] {
        let mut played = document_of(start.clone());
        run_to(&mut played, 3);
        played.apply(Edit::Stamp { cells: drawn(GLIDER).translated(40, 0).unwrap(), mode: StampMode::Or }).unwrap();
        let painted = played.pattern();
        run_to(&mut played, 2);

        let (save, mut board) = (stored(&played), document_of(drawn(GLIDER)));
        board.resume(&save).unwrap();
        assert!(save.summary().unsaved && board.pattern() == played.pattern() && board.start() == played.start());
        run_to(&mut board, 0);
        assert_eq!(board.pattern().cells, start);
        run_to(&mut board, 3);
        assert_eq!(board.pattern(), painted);
    }
}

#[test]
fn undo_and_redo_say_where_the_selection_goes() {
    let (mut board, area) = (document_of(drawn(GLIDER)), Rect::new(0, 0, 3, 3));
    let moved = board.apply(Edit::Region(area, RegionEdit::Move { dx: 5, dy: 1 })).unwrap();
    assert_eq!(moved, Some(Rect::new(5, 1, 3, 3)));
    board.apply(dot(20, 20)).unwrap();
    assert_eq!([board.undo(), board.undo(), board.redo()].map(Result::unwrap), [None, Some(area), moved]);
}

#[test]
fn the_first_cells_on_an_empty_board_are_its_start() {
    let mut board = document_of(drawn(R_PENTOMINO));
    board.apply(Edit::Clear).unwrap();
    run_to(&mut board, 1);
    board.apply(Edit::Stamp { cells: drawn(GLIDER), mode: StampMode::Or }).unwrap();
    let painted = board.pattern();
    run_to(&mut board, 9);
    board.apply(dot(40, 40)).unwrap();
    board.apply(Edit::Reset).unwrap();
    assert_eq!((board.pattern(), board.universe().population()), (painted, 5));
}
