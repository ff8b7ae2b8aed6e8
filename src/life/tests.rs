//! Holds every engine and vector width to the reference, over random rules, worlds, edits, steps and interruptions.

use std::collections::BTreeSet;
use std::time::Duration;

use base64::Engine as _;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::driver::Driver;
use super::raw::Width;
use super::*;

struct Dice(Xoshiro256PlusPlus);

impl Dice {
    fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    fn below(&mut self, end: u64) -> u64 {
        self.0.next_u64() % end
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u64) as usize]
    }

    fn rule(&mut self) -> Rule {
        match self.below(5) {
            0 => Rule::LIFE,
            1 => self.pick(Rule::presets()).rule.parse().unwrap(),
            2 => {
                let family: Rule = self.pick(&["B3/S23", "B2/S34H", "B1/S1V"]).parse().unwrap();
                family.with_counts(self.below(512) as u16, self.below(512) as u16)
            }
            3 => {
                self.pick(&["B2-a3j/S1e23-q", "B3-cnqy4w/S23-k4t", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e"]).parse().unwrap()
            }
            _ => {
                let mut table: [u8; 64] = std::array::from_fn(|_| (self.below(256) & self.below(256)) as u8);
                table[0] &= 0x7F;
                format!("MAP{}", base64::engine::general_purpose::STANDARD.encode(table)).parse().unwrap()
            }
        }
    }

    fn world(&mut self) -> Topology {
        let [width, height] = [(); 2].map(|()| self.pick(&[1, 2, 3, 7, 8, 9, 20, 31, 47, 48, 64, 97]));
        let shift = self.below(9) as i64 - 4;
        let suffixes = [
            format!("P{width},{height}"),
            format!("P0,{height}"),
            format!("T{width},{height}"),
            format!("T{width},0"),
            format!("T{width}{shift:+},{height}"),
            format!("T{width},{height}{shift:+}"),
            format!("K{width}*{shift:+},{height}"),
            format!("K{width},{height}*"),
            format!("C{width},{height}"),
            format!("S{width}"),
        ];
        suffixes[self.below(10) as usize].parse().unwrap()
    }

    /// A small soup about a place where tiles, blocks or edges meet.
    fn soup(&mut self, world: Topology) -> Snapshot {
        let (area, (width, height)) = (world.area(), world.size());
        let mut start = |first: i64, last: i64, side: u32| {
            let seam = if side == 0 { self.pick(&[0, -48, 64]) } else { self.pick(&[first, 0, last]) };
            seam - self.below(14) as i64
        };
        let (x, y) = (start(area.x, area.right(), width), start(area.y, area.bottom(), height));
        Snapshot::random(Rect::new(x, y, 14, 14), 0.4, self.0.next_u64(), u64::MAX).unwrap().cropped(area)
    }
}

fn options(engine: Engine) -> Options {
    Options { engine, threads: 1, max_memory: 1 << 30 }
}

fn soup(side: u64, seed: u64) -> Snapshot {
    Snapshot::random(Rect::new(-20, -20, side, side), 0.4, seed, u64::MAX).unwrap()
}

fn cells_of(universe: &Universe) -> BTreeSet<Cell> {
    universe.snapshot().cells().collect()
}

fn run(cells: &Snapshot, world: &str, generations: u64, options: Options) -> (Result<bool, Limit>, Universe) {
    let mut universe = Universe::with_options(Rule::LIFE, world.parse().unwrap(), options);
    universe.restore(cells, 0).unwrap();
    (universe.advance(generations, Budget::UNLIMITED), universe)
}

/// Plays one random game of edits and runs on every engine and width at once.
fn play(seed: u64, bounded: bool) {
    let mut dice = Dice::new(seed);
    let (rule, world) = (dice.rule(), if bounded { dice.world() } else { Topology::UNBOUNDED });
    let engines = if bounded { &[Engine::Auto][..] } else { &[Engine::Tiles, Engine::HashLife, Engine::Auto] };
    let of_width =
        |width| engines.iter().map(move |&engine| Universe(Driver::new(rule, world, options(engine), width)));
    let mut universes: Vec<Universe> = Width::available().flat_map(of_width).collect();
    let (mut expected, mut generation) = (BTreeSet::new(), 0);
    for round in 0..5 {
        if round == 0 || dice.below(2) == 0 {
            let soup = dice.soup(world);
            expected = &expected ^ &soup.cells().collect();
            universes.iter_mut().for_each(|universe| universe.paste(&soup, Blend::Xor).unwrap());
        }
        let steps = if expected.len() < 400 { dice.pick(&[1, 2, 3, 8, 13, 16, 35]) } else { dice.pick(&[1, 2, 3]) };
        let mut history = vec![expected];
        (0..steps as usize).for_each(|step| history.push(reference::step(&history[step], &rule, &world)));
        for universe in &mut universes {
            universe.0.begin_trial(dice.pick(&[0.0, 1.0]));
            let budget = dice.pick(&[Budget::UNLIMITED, Budget::time(Duration::ZERO)]);
            let mut is_there = false;
            while !is_there {
                is_there = universe.advance(generation + steps, budget).unwrap();
                let expected = &history[(universe.generation() - generation) as usize];
                assert_eq!(universe.population(), expected.len() as u128, "seed {seed}: {rule}{world}");
                assert!(cells_of(universe) == *expected, "seed {seed}: {rule}{world} on {:?}", universe.engine());
            }
        }
        (expected, generation) = (history.pop().unwrap(), generation + steps);
    }
}

#[test]
fn every_engine_and_width_agrees_with_the_reference_on_the_plane() {
    (0..60).for_each(|seed| play(seed, false));
}

#[test]
fn every_width_agrees_with_the_reference_in_bounded_worlds() {
    (0..200).for_each(|seed| play(seed, true));
}

#[test]
fn long_runs_agree_however_they_are_cut_up_and_handed_over() {
    for seed in 0..6 {
        let (mut dice, start) = (Dice::new(seed), soup(150, seed));
        let mut auto = Universe::with_options(Rule::LIFE, Topology::UNBOUNDED, options(Engine::Auto));
        auto.restore(&start, 0).unwrap();
        let mut engines = BTreeSet::new();
        while auto.generation() < 4000 {
            auto.0.begin_trial(dice.pick(&[0.0, 0.0005]));
            // Targets that are given up, as when the player pauses, leave engines ahead of what is shown.
            let target = auto.generation() + dice.pick(&[1, 7, 64, 300, 1000]);
            for _ in 0..dice.below(6) {
                auto.advance(target, Budget::time(Duration::ZERO)).unwrap();
                engines.insert(auto.engine() == Engine::Tiles);
            }
        }
        assert_eq!(engines.len(), 2, "both engines took part");
        for engine in [Engine::Tiles, Engine::HashLife] {
            assert_eq!(
                run(&start, "", auto.generation(), options(engine)).1.snapshot(),
                auto.snapshot(),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn threads_and_interruptions_change_nothing() {
    for world in ["", ":T1500,1400", ":K1500*,1400"] {
        let start = soup(1500, 3).translated(-730, -680).unwrap();
        let alone = run(&start, world, 45, options(Engine::Tiles)).1;
        let mut crew = run(&start, world, 0, Options { threads: 3, ..options(Engine::Tiles) }).1;
        while !crew.advance(45, Budget::time(Duration::ZERO)).unwrap() {}
        assert_eq!(crew.snapshot(), alone.snapshot(), "{world}");
    }
}

#[test]
fn hashlife_collects_garbage_and_gets_the_same_cells() {
    let start = soup(200, 5);
    let (_, roomy) = run(&start, "", 6000, options(Engine::HashLife));
    let mut tight = run(&start, "", 0, Options { max_memory: 1 << 19, ..options(Engine::HashLife) }).1;
    while !tight.advance(6000, Budget::time(Duration::ZERO)).unwrap() {}
    assert!(roomy.memory() > 3 << 19 && tight.memory() < 3 << 18, "{} and {}", roomy.memory(), tight.memory());
    assert_eq!(tight.snapshot(), roomy.snapshot());
}

#[test]
fn a_glider_stops_at_the_last_generation_that_fits_the_plane() {
    let glider: Snapshot = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].map(|(x, y)| Cell::new(x, y)).into_iter().collect();
    for engine in [Engine::Tiles, Engine::HashLife, Engine::Auto] {
        for turn in [Orientation::Identity, Orientation::HalfTurn] {
            // Its lowest row, 50 from the edge, moves down in the first generation and in every fourth after that.
            let start = glider.translated(0, COORDINATE_LIMIT - 53).unwrap().oriented(turn);
            let (outcome, universe) = run(&start, "", 1000, options(engine));
            assert_eq!((outcome, universe.generation(), universe.population()), (Err(Limit::Coordinates), 200, 5));
        }
    }
}

#[test]
fn a_pattern_that_outgrows_the_memory_stops_at_a_true_generation() {
    for engine in [Engine::Tiles, Engine::HashLife, Engine::Auto] {
        let seeds = |max_memory| {
            let options = Options { max_memory, ..options(engine) };
            let mut universe = Universe::with_options("B2/S".parse().unwrap(), Topology::UNBOUNDED, options);
            universe.restore(&soup(30, 1), 0).unwrap();
            universe
        };
        let (mut tight, mut roomy) = (seeds(200_000), seeds(1 << 30));
        assert_eq!(tight.advance(100_000, Budget::UNLIMITED), Err(Limit::Memory));
        assert!(tight.generation() > 50);
        roomy.advance(tight.generation(), Budget::UNLIMITED).unwrap();
        assert_eq!(tight.snapshot(), roomy.snapshot());
    }
}

#[test]
fn reads_stay_true_through_a_trial_that_outlasts_its_target() {
    let start = soup(150, 1);
    let mut auto = Universe::with_options(Rule::LIFE, Topology::UNBOUNDED, options(Engine::Auto));
    auto.restore(&start, 0).unwrap();

    auto.0.try_tiles_for_good();
    auto.advance(8, Budget::UNLIMITED).unwrap();
    auto.advance(5000, Budget::time(Duration::ZERO)).unwrap();
    assert_eq!(auto.snapshot(), run(&start, "", auto.generation(), options(Engine::Tiles)).1.snapshot());
}
