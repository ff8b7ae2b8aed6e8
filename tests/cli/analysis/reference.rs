//! The analyses, held against the plain reference step on random boards.

use std::collections::BTreeSet;
use std::time::Duration;

use lifeboat::analysis::{Cause, Fate, Limits, Object, PatternKind, Recogniser, Series, StillLifes};
use lifeboat::analysis::{census, find_objects, identify, surroundings};
use lifeboat::catalog;
use lifeboat::formats::Pattern;
use lifeboat::life::{Budget, Cell, Options, Rect, Snapshot, parse_rule, reference};

type Cells = BTreeSet<Cell>;

const RULES: [&str; 6] = ["B3/S23", "B36/S23", "B3678/S34678", "B36/S125", "B2/S34H", "B3/S2-i34q"];
const WORLDS: [&str; 6] = ["", ":P14,12", ":T14,12", ":K14*,12", ":C14,12", ":S12"];

fn soup(rule: &str, side: u64, seed: u64) -> Pattern {
    let (rule, topology) = parse_rule(rule).unwrap();
    let corner = -(side as i64) / 2;
    let cells = Snapshot::random(Rect::new(corner, corner, side, side), 0.45, seed, u64::MAX).unwrap();
    Pattern { cells, rule, topology: topology.unwrap_or_default(), generation: seed, ..Pattern::default() }
}

/// Every generation from these cells on.
fn history(cells: Cells, pattern: &Pattern) -> impl Iterator<Item = Cells> {
    std::iter::successors(Some(cells), |cells| Some(reference::step(cells, &pattern.rule, &pattern.topology)))
}

fn cells_at<'a>(objects: impl IntoIterator<Item = &'a Object>, generation: u64) -> Cells {
    objects.into_iter().flat_map(|object| object.cells_at(generation)).collect()
}

#[test]
fn a_settled_board_is_its_objects_from_that_generation_on_and_not_before() {
    let mut checked = 0;
    for (seed, rule) in (0..90).zip(RULES.iter().cycle()) {
        let pattern = soup(rule, 7, seed);
        let Ok(census) = census(&pattern, Limits { generations: 300, ..Limits::default() }).finish() else { continue };
        let boards = (seed..census.generation + 40).zip(history(pattern.cells.cells().collect(), &pattern));
        for (generation, board) in boards {
            let is_settled = board == cells_at(&census.objects, generation);
            assert_eq!(is_settled, generation >= census.generation, "{rule}, seed {seed}, generation {generation}");
        }
        for object in &census.objects {
            let alone = history(cells_at([object], census.generation), &pattern).take(object.period() as usize + 1);
            assert!((census.generation..).zip(alone).all(|(at, cells)| cells == cells_at([object], at)), "{seed}");
        }
        checked += 1;
    }
    assert!(checked > 60, "{checked}");
}

#[test]
fn a_bounded_world_settles_at_its_first_board_that_comes_back() {
    for (seed, world) in (0..30).zip(WORLDS[1..].iter().cycle()) {
        let pattern = soup(&format!("B3/S23{world}"), 10, seed);
        let mut seen = Vec::new();
        let first = history(pattern.cells.cells().collect(), &pattern).find_map(|board| {
            let earlier = seen.iter().position(|earlier| *earlier == board);
            seen.push(board);
            earlier
        });
        let (first, identity) = (first.unwrap(), identify(&pattern, Limits::default()).finish());
        let period = (identity.kind != PatternKind::Dies).then_some((seen.len() - 1 - first) as u64);
        assert_eq!((identity.generation, identity.period), (seed + first as u64, period), "{world}, seed {seed}");
    }
}

#[test]
fn the_objects_of_a_chaotic_board_hold_only_cells_that_are_there() {
    for (seed, world) in (0..24).zip(["", ":T40,40", ":K40*,40", ":C40,40", ":T40+3,40", ":S40"].iter().cycle()) {
        let pattern = soup(&format!("B3/S23{world}"), 40, seed);
        let board = history(pattern.cells.cells().collect(), &pattern).nth(70).unwrap();
        let found = find_objects(board.iter().copied().collect(), 70, pattern.topology, &Recogniser::new(pattern.rule))
            .finish();
        let inside = cells_at(&found.objects, 70).into_iter().filter(|&cell| pattern.topology.area().contains(cell));
        assert!(inside.collect::<Cells>().is_subset(&board), "{world}, seed {seed}");
        let in_objects: usize = found.objects.iter().map(|object| object.cells_at(70).len()).sum();
        assert_eq!(in_objects as u128 + found.other_cells, board.len() as u128, "{world}, seed {seed}");
    }
}

#[test]
fn the_shortest_slices_give_the_same_answer_as_one_go() {
    let pattern = soup("B3/S23", 16, 3);
    let mut job = identify(&pattern, Limits::default());
    let slices = (1..).find_map(|slices| Some((slices, job.advance(Budget::time(Duration::ZERO))?)));
    let (slices, identity) = slices.unwrap();
    assert_eq!(identity, identify(&pattern, Limits::default()).finish());
    assert!(slices > 10, "{slices}");
}

#[test]
fn fates_and_series_match_the_reference_in_every_world() {
    let rules = RULES.iter().flat_map(|rule| WORLDS.map(|world| format!("{rule}{world}")));
    for (seed, rule) in (0..).zip(rules) {
        let pattern = soup(&rule, 12, seed);
        let boards: Vec<Cells> = history(pattern.cells.cells().collect(), &pattern).take(6).collect();
        let universe = pattern.universe(Options::default()).unwrap();
        for cell in Rect::new(-7, -7, 14, 14).cells().filter(|&cell| pattern.topology.area().contains(cell)) {
            let states = match Fate::at(&universe, cell).unwrap().cause {
                Cause::Born => (false, true),
                Cause::Survives => (true, true),
                Cause::StaysDead => (false, false),
                Cause::Lonely | Cause::Overcrowded | Cause::Dies => (true, false),
            };
            assert_eq!(states, (boards[0].contains(&cell), boards[1].contains(&cell)), "{rule}, {cell:?}");
        }
        let living = surroundings(&universe, Rect::new(-20, -20, 40, 40)).into_iter().filter(|near| near.will_live);
        assert_eq!(living.map(|near| near.cell).collect::<Cells>(), boards[1], "{rule}");
        let series = Series::new(&pattern, None).unwrap();
        series.extend(5, u128::MAX).advance(Budget::time(Duration::ZERO));
        series.extend(5, u128::MAX).finish();
        let records = series.with_records(<[_]>::to_vec);
        assert_eq!((records.len(), series.is_stopped()), (6, false), "{rule}");
        for ((before, after), record) in boards.iter().zip(&boards[1..]).zip(&records[1..]) {
            let expected = [after.len(), after.difference(before).count(), before.difference(after).count()];
            let found = [record.population, record.births, record.deaths];
            assert_eq!(found, expected.map(|count| count as u128), "{rule}");
        }
    }
}

#[test]
fn a_series_stops_at_the_first_population_over_its_limit() {
    let series = Series::new(&catalog::find("r-pentomino").unwrap().pattern(), None).unwrap();
    series.extend(100, 9).finish();
    let populations: Vec<u128> = series.with_records(|records| records.iter().map(|r| r.population).collect());
    assert_eq!((populations, series.is_stopped()), (vec![5, 6, 7, 9, 8, 9, 12], true));
}

#[test]
fn a_still_life_search_goes_on_where_a_dropped_job_stopped() {
    let search = StillLifes::new(10).unwrap();
    let jobs = (1..).find(|_| search.job().advance(Budget::time(Duration::ZERO)).is_some());
    assert!(jobs > Some(1), "{jobs:?}");
    search.with_found(|codes| assert!(codes.len() == 25 && codes.is_sorted(), "{codes:?}"));
}
