//! The time that the game's own systems take in a frame at 1920x1080, without the renderer.
//!
//! `cargo bench --bench frame [-- FILE...]`. Each FILE is also run at top speed.

#[path = "../tests/game/harness.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod harness;

use std::time::{Duration, Instant};

use bevy::prelude::*;
use harness::Game;
use lifeboat::formats::{self, Opened, Pattern, ReadOptions};
use lifeboat::game::Launch;
use lifeboat::game::board::Speed;
use lifeboat::game::board::{Look, Viewport};
use lifeboat::game::board::{Playback, SteppingTime};
use lifeboat::life::{Rect, Snapshot};

/// Pixels a cell. The costly ones are where a way of drawing has the most to do: just at 4, 2, 1 and powers of 1/2.
const ZOOMS: [f64; 14] = [64.0, 24.0, 16.0, 13.0, 8.0, 4.0, 3.0, 2.0, 1.5, 1.0, 0.7, 0.5, 0.125, 1e-9];

/// How long the fixed-timestep systems took in the last frame.
#[derive(Resource)]
struct Stepping(Instant, Duration);

fn main() {
    println!("A 2048x2048 soup, a generation and a pan in every frame, stepping excluded");
    println!("{:>14} {:>10} {:>10}", "pixels a cell", "median ms", "99% ms");
    for zoom in ZOOMS {
        let mut game = start(soup(2048), Speed::at(6));
        let view = Viewport { centre: default(), zoom, ..*game.get::<Viewport>() };
        let times = (0..1000).map(|frame| {
            game.app.world_mut().write_message(Look::From(Viewport { centre: harness::cell(frame % 7, 0), ..view }));
            timed_frame(&mut game) - game.get::<Stepping>().1
        });
        println!("{zoom:>14} {}", summary(times.collect()));
    }

    println!("\nTop speed, fitted, stepping included");
    println!("{:>30} {:>10} {:>10} {:>10} {:>16}", "pattern", "median ms", "99% ms", "worst ms", "generation");
    let files = std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).map(|path| {
        let opened = formats::read(&std::fs::read(&path).expect("a file"), &ReadOptions::default()).expect("a pattern");
        (path.rsplit('/').next().unwrap_or_default().to_owned(), opened.pattern)
    });
    for (name, pattern) in [("4096x4096 soup".into(), soup(4096))].into_iter().chain(files) {
        let mut game = start(pattern, Speed::TOP);
        let times: Vec<_> = (0..1500).map(|_| timed_frame(&mut game)).collect();
        let worst = times.iter().max().copied().unwrap_or_default().as_secs_f64() * 1e3;
        println!("{name:>30} {} {worst:>10.2} {:>16}", summary(times), game.generation());
    }
}

fn soup(side: u64) -> Pattern {
    let corner = -(side as i64) / 2;
    let cells = Snapshot::random(Rect::new(corner, corner, side, side), 0.5, 1, u64::MAX).expect("no limit");
    Pattern { cells, ..default() }
}

fn start(pattern: Pattern, speed: Speed) -> Game {
    let opened = Opened { pattern, format: None, notes: Vec::new(), lossy: false };
    let mut game = Game::prepared(Launch { opened: Some(opened), ..default() }, |app| {
        let begin = |mut stepping: ResMut<Stepping>| stepping.0 = Instant::now();
        let end = |mut stepping: ResMut<Stepping>| stepping.1 = stepping.0.elapsed();
        app.insert_resource(SteppingTime::default()).insert_resource(Stepping(Instant::now(), Duration::ZERO));
        app.add_systems(RunFixedMainLoop, begin.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop));
        app.add_systems(RunFixedMainLoop, end.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop));
    });
    game.ctx().disable_accesskit();
    game.resize(1920, 1080, 1.0);
    game.rest();
    game.app.world_mut().resource_mut::<Playback>().set_speed(speed);
    game.press("Space");
    game
}

fn timed_frame(game: &mut Game) -> Duration {
    let began = Instant::now();
    game.frame();
    began.elapsed()
}

fn summary(mut times: Vec<Duration>) -> String {
    times.sort_unstable();
    let percentile = |share: usize| times[(times.len() - 1) * share / 100].as_secs_f64() * 1e3;
    format!("{:>10.2} {:>10.2}", percentile(50), percentile(99))
}
