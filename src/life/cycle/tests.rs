//! Holds runs that skip periods against the reference, and against runs that skip nothing.

use std::collections::{BTreeSet, HashMap};

use super::*;
use crate::life::{Blend, Options, Rect, Universe, parse_rule, reference};

const GLIDER: &[&str] = &[".o.", "..o", "ooo"];
/// It flies left at half the speed of light.
const LIGHTWEIGHT_SPACESHIP: &[&str] = &[".o..o", "o....", "o...o", "oooo."];
const FAR: u64 = 1_000_000_000_000;

fn drawn(rows: &[&str]) -> Snapshot {
    let row = |(y, row): (i64, &&str)| {
        Vec::from_iter((-2..).zip(row.chars()).filter(|(_, mark)| *mark == 'o').map(|(x, _)| Cell::new(x, y)))
    };
    (-2..).zip(rows).flat_map(row).collect()
}

fn universe(rule: &str, cells: &Snapshot) -> Universe {
    let (rule, world) = parse_rule(rule).unwrap();
    let mut universe = Universe::with_options(rule, world.unwrap(), Options::stepwise());
    universe.restore(cells, 0).unwrap();
    universe
}

/// Advances in the smallest pieces. If no period is skipped it fails, where an unlimited budget would never return.
fn run(universe: &mut Universe, target: u64) -> Result<(), Limit> {
    for _ in 0..1_000_000 {
        if universe.advance(target, Budget::time(Duration::ZERO))? {
            return Ok(());
        }
    }
    panic!("{universe:?} skips nothing");
}

/// The cells at a generation, from the cycle that the reference runs into.
fn by_reference(start: &Universe, generation: u64) -> Snapshot {
    let (mut history, mut seen) = (Vec::new(), HashMap::new());
    let mut cells: BTreeSet<Cell> = start.snapshot().cells().collect();
    let first = loop {
        if let Some(first) = seen.insert(cells.clone(), history.len() as u64) {
            break first;
        }
        let next = reference::step(&cells, &start.rule(), &start.topology());
        history.push(std::mem::replace(&mut cells, next));
    };
    let period = history.len() as u64 - first;
    history[(first + (generation - first) % period) as usize].iter().copied().collect()
}

#[test]
fn every_kind_of_finite_world_skips_to_the_cells_that_the_reference_gives() {
    let worlds = ["T20,20", "T9,7", "T12+5,9", "T9,12-7", "T6,5", "K10*,9", "K10,8*+1", "C11,10", "S9", "P10,9"];
    for (seed, world) in (0..).zip(worlds) {
        let soup = Snapshot::random(Rect::new(-4, -4, 8, 8), 0.4, seed, u64::MAX).unwrap();
        for (rule, cells) in [("B3/S23", drawn(GLIDER)), ("B3/S23", soup.clone()), ("B36/S125", soup)] {
            let mut universe = universe(&format!("{rule}:{world}"), &cells);
            let targets = [FAR + seed, 2 * FAR + 3, 1 << 63];
            for (target, expected) in targets.map(|target| (target, by_reference(&universe, target))) {
                run(&mut universe, target).unwrap();
                assert_eq!((universe.generation(), universe.snapshot()), (target, expected), "{rule}:{world}");
            }
        }
    }
}

#[test]
fn an_oscillator_inside_a_dead_border_skips() {
    // A row of ten cells becomes the pentadecathlon, whose period of 15 keeps its tiles awake.
    let mut universe = universe("B3/S23:P30,30", &drawn(&["oooooooooo"]));
    let expected = by_reference(&universe, FAR);
    run(&mut universe, FAR).unwrap();
    assert_eq!(universe.snapshot(), expected);
}

#[test]
fn a_long_period_without_movement_is_found() {
    // A Klein bottle has no movement to exploit, and this glider returns after 8 * 61 * 59 generations at most.
    let (rule, period) = ("B3/S23:K61*,59", 8 * 61 * 59);
    let (mut skipping, mut plain) = (universe(rule, &drawn(GLIDER)), universe(rule, &drawn(GLIDER)));
    run(&mut skipping, FAR).unwrap();
    plain.driver.advance(period, Budget::UNLIMITED).unwrap();
    assert_eq!(plain.snapshot(), drawn(GLIDER));
    plain.driver.advance(period + FAR % period, Budget::UNLIMITED).unwrap();
    assert_eq!(skipping.snapshot(), plain.snapshot());
}

#[test]
fn a_glider_on_a_vast_torus_skips_before_it_has_been_round() {
    let (width, height) = (1_999_999_973, 1_000_000_007);
    let mut universe = universe(&format!("B3/S23:T{width},{height}"), &drawn(GLIDER));
    run(&mut universe, FAR).unwrap();
    let place = |side: i64| (FAR as i64 / 4 + side / 2) % side - side / 2;
    assert_eq!(universe.snapshot(), drawn(GLIDER).translated(place(width), place(height)).unwrap());
}

#[test]
fn a_skip_with_movement_agrees_with_a_plain_run_on_shifted_tori() {
    for world in ["T301+77,203", "T301-300,203", "T203,301+150", "T203,301-299"] {
        let rule = format!("B3/S23:{world}");
        for ship in [drawn(GLIDER), drawn(LIGHTWEIGHT_SPACESHIP)] {
            let (mut skipping, mut plain) = (universe(&rule, &ship), universe(&rule, &ship));
            for target in [200_001, 300_002] {
                run(&mut skipping, target).unwrap();
                plain.driver.advance(target, Budget::UNLIMITED).unwrap();
                assert_eq!(skipping.snapshot(), plain.snapshot(), "{world}");
            }
        }
    }
}

#[test]
fn ships_skip_along_an_endless_side_and_stop_at_the_limit_of_the_coordinates() {
    let mut tube = universe("B3/S23:T20,0", &drawn(GLIDER));
    run(&mut tube, FAR).unwrap();
    assert_eq!(tube.snapshot(), drawn(GLIDER).translated(0, FAR as i64 / 4).unwrap());

    for world in ["B3/S23:T0,20", "B3/S23:P0,20"] {
        let ship = drawn(LIGHTWEIGHT_SPACESHIP);
        let (mut skipping, mut plain) = (universe(world, &ship), universe(world, &ship));
        run(&mut skipping, FAR).unwrap();
        assert_eq!(skipping.snapshot(), ship.translated(-(FAR as i64) / 2, 0).unwrap());

        let late = (1 << 63) - 1000;
        plain.restore(&ship.translated(-((late / 2) as i64), 0).unwrap(), late).unwrap();
        assert_eq!([&mut skipping, &mut plain].map(|universe| run(universe, 1 << 63)), [Err(Limit::Coordinates); 2]);
        assert_eq!((skipping.generation(), skipping.snapshot()), (plain.generation(), plain.snapshot()));
    }
}

#[test]
fn a_period_is_forgotten_when_the_cells_change() {
    let row = drawn(&["oooooooooo"]);
    let replace: [fn(&mut Universe, &Snapshot); 2] = [
        |universe, cells| universe.restore(cells, FAR).unwrap(),
        |universe, cells| universe.paste(&universe.snapshot().blended(cells, Blend::Xor), Blend::Xor).unwrap(),
    ];
    for replace in replace {
        let mut edited = universe("B3/S23:T31,30", &drawn(GLIDER));
        run(&mut edited, FAR).unwrap();
        replace(&mut edited, &row);
        run(&mut edited, 2 * FAR).unwrap();
        assert_eq!(edited.snapshot(), by_reference(&universe("B3/S23:T31,30", &row), FAR));
    }
}

#[test]
fn a_period_that_the_cells_do_not_confirm_is_not_used() {
    let mut universe = universe("B3/S23:T21,21", &drawn(GLIDER));
    let expected = by_reference(&universe, FAR);
    let period = Period { generations: 8, shift: (0, 0) };
    universe.cycle.state = State::Confirming { period, end: 8, expected: drawn(GLIDER) };
    run(&mut universe, FAR).unwrap();
    assert_eq!(universe.snapshot(), expected);
}

#[test]
fn the_hash_follows_the_cells_wherever_they_lie_and_however_it_is_interrupted() {
    let hash = |cells: &Snapshot, origin, budget| {
        let mut hasher = CellHasher::new(cells, origin);
        (1..).find_map(|calls| Some((hasher.finish(budget)?, calls))).unwrap()
    };
    let soup = Snapshot::random(Rect::new(0, 0, 1500, 1500), 0.1, 1, u64::MAX).unwrap();
    let (whole, _) = hash(&soup, Cell::new(0, 0), Budget::UNLIMITED);
    let (moved, calls) =
        hash(&soup.translated(-77, 1 << 40).unwrap(), Cell::new(-77, 1 << 40), Budget::time(Duration::ZERO));
    assert!(moved == whole && calls > 1);
    assert_ne!(hash(&soup, Cell::new(1, 0), Budget::UNLIMITED).0, whole);
}
