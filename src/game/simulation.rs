//! The generation update: `FixedUpdate` advances the grid, so that speed does not depend on the frame rate.

use std::time::Duration;

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use serde::{Deserialize, Serialize};

use super::Frame;
use super::action::Action;
use super::grid::{Grid, is_news};
use super::remember::Remember;
use super::speed::{Speed, TICKS_PER_SECOND};
use crate::life::Budget;

pub(super) fn plugin(app: &mut App) {
    app.remember::<Playback>("playback").init_resource::<RealRate>().init_resource::<Allowance>();
    app.insert_resource(Time::<Fixed>::from_hz(TICKS_PER_SECOND as f64));
    app.add_systems(First, |mut allowance: ResMut<Allowance>| allowance.budget = None);
    app.add_systems(FixedUpdate, advance_generations);
    app.add_systems(Update, (control, measure_rate).chain().in_set(Frame::Playback));
    app.add_systems(Last, stay_awake);
}

/// Whether time runs, how fast, and where to. Only the speed outlives the run.
#[derive(Resource, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Playback {
    speed: Speed,
    #[serde(skip)]
    motion: Motion,
    /// The grid's count of jumps when it was last obeyed.
    #[serde(skip)]
    jumps: u64,
}

#[derive(Clone, Copy, Default)]
enum Motion {
    #[default]
    Paused,
    Running {
        /// Generations owed, in sixtieths.
        credit: u64,
        /// A step that a frame was too short for.
        unfinished: Option<u64>,
        /// The generation to pause at.
        stop: Option<u64>,
    },
    Seeking(Journey),
}

/// A step, a scrub or a jump that is under way.
#[derive(Clone, Copy)]
pub struct Journey {
    pub from: u64,
    pub to: u64,
    /// Game time spent so far.
    pub age: Duration,
    /// The grid's count of edits at the start: another edit cancels the journey.
    edits: u64,
}

impl Playback {
    pub fn is_running(&self) -> bool {
        matches!(self.motion, Motion::Running { .. })
    }

    /// Whether it runs, or is on the way to a generation.
    pub fn is_moving(&self) -> bool {
        !matches!(self.motion, Motion::Paused)
    }

    pub fn journey(&self) -> Option<Journey> {
        if let Motion::Seeking(journey) = self.motion { Some(journey) } else { None }
    }

    pub fn speed(&self) -> Speed {
        self.speed
    }

    pub fn set_speed(&mut self, speed: Speed) {
        self.speed = speed;
        if let Motion::Running { unfinished, .. } = &mut self.motion {
            *unfinished = None;
        }
    }

    /// Stops, on the way to a generation too.
    pub fn pause(&mut self) {
        self.motion = Motion::Paused;
    }

    /// Runs the grid as it is now.
    pub fn run(&mut self, grid: &Grid) {
        // The first generation comes with the next tick, so that the key is seen to work at any speed.
        let credit = TICKS_PER_SECOND.saturating_sub(self.speed.generations_per_second());
        self.motion = Motion::Running { credit, unfinished: None, stop: None };
        self.jumps = grid.history().jumps;
    }

    /// Has a run pause at this generation. One that is past it already goes back.
    pub(super) fn stop_at(&mut self, generation: u64, grid: &Grid) {
        match &mut self.motion {
            Motion::Running { .. } if grid.universe().generation() >= generation => self.seek(generation, grid),
            Motion::Running { stop, .. } => *stop = Some(generation),
            _ => {}
        }
    }

    /// Heads for a generation, earlier or later, as fast as the frames allow, and pauses there.
    pub fn seek(&mut self, generation: u64, grid: &Grid) {
        let (from, to) = (grid.universe().generation(), generation.max(grid.board().timeline().first()));
        self.motion = Motion::Seeking(Journey { from, to, age: Duration::ZERO, edits: grid.history().edits });
        self.jumps = grid.history().jumps;
    }

    /// Pauses if the grid has been changed in a way that ends the motion.
    fn obey(&mut self, grid: &Grid) {
        let edited = self.journey().is_some_and(|journey| journey.edits != grid.history().edits);
        if is_news(grid.history().jumps, &mut self.jumps) || edited {
            self.pause();
        }
    }
}

/// The time that stepping may take. It is per frame, not per tick, since a late frame brings many ticks at once.
#[derive(Resource)]
pub struct Allowance {
    pub per_frame: Duration,
    budget: Option<Budget>,
}

impl Default for Allowance {
    fn default() -> Self {
        Self { per_frame: Duration::from_millis(7), budget: None }
    }
}

/// The time that a search, an export or another piece of work beside the generations may take in one frame.
pub(super) fn side_budget() -> Budget {
    Budget::time(Duration::from_millis(6))
}

/// One tick. Ticks that find the frame's time spent are dropped, so a slow pattern lowers the rate and nothing piles up.
fn advance_generations(
    mut grid: ResMut<Grid>,
    mut playback: ResMut<Playback>,
    mut allowance: ResMut<Allowance>,
    time: Res<Time>,
) {
    let playback = playback.bypass_change_detection();
    playback.obey(&grid);
    if let Motion::Seeking(journey) = &mut playback.motion {
        journey.age += time.delta();
    }
    if allowance.budget.is_some_and(|budget| budget.is_spent()) {
        return;
    }
    let per_frame = allowance.per_frame;
    let budget = *allowance.budget.get_or_insert_with(|| Budget::time(per_frame));
    let goes_on = match &mut playback.motion {
        Motion::Paused => false,
        Motion::Seeking(journey) => grid.go_to(journey.to, budget) == Some(false),
        Motion::Running { credit, unfinished, stop } => {
            let now = grid.universe().generation();
            let target = unfinished.take().unwrap_or_else(|| {
                *credit += playback.speed.generations_per_second();
                let due = *credit / TICKS_PER_SECOND;
                *credit %= TICKS_PER_SECOND;
                now + due
            });
            let target = stop.map_or(target, |stop| target.min(stop.max(now)));
            let arrived = if target == now { Some(true) } else { grid.go_to(target, budget) };
            *unfinished = (arrived == Some(false)).then_some(target);
            arrived.is_some() && stop.is_none_or(|stop| grid.universe().generation() < stop)
        }
    };
    if !goes_on {
        playback.pause();
    }
}

fn control(mut actions: MessageReader<Action>, mut playback: ResMut<Playback>, mut grid: ResMut<Grid>) {
    playback.bypass_change_detection().obey(&grid);
    for action in actions.read() {
        // Presses that come faster than the steps add up.
        let heading = playback.journey().map_or(grid.universe().generation(), |journey| journey.to);
        let notch = playback.speed.notch();
        match action {
            Action::RunPause if playback.is_running() => playback.pause(),
            Action::RunPause => playback.run(&grid),
            Action::Step => playback.seek(heading.saturating_add(1), &grid),
            Action::StepBack => playback.seek(heading.saturating_sub(1), &grid),
            Action::Faster => playback.set_speed(Speed::at(notch + 1)),
            Action::Slower => playback.set_speed(Speed::at(notch.saturating_sub(1))),
            _ => {}
        }
        if matches!(action, Action::RunPause | Action::Step | Action::StepBack) {
            grid.end_run();
        }
    }
}

/// Generations a second, as measured.
#[derive(Resource, Default)]
pub struct RealRate {
    /// Unknown while paused, and until the first measurement is in.
    pub per_second: Option<f64>,
    /// When the measurement in hand began, and at which generation.
    since: Option<(Duration, u64)>,
}

fn measure_rate(mut rate: ResMut<RealRate>, grid: Res<Grid>, playback: Res<Playback>, time: Res<Time<Real>>) {
    const SHORTEST: Duration = Duration::from_secs(1);
    const LONGEST: Duration = Duration::from_secs(3);
    if !playback.is_running() {
        *rate = RealRate::default();
        return;
    }
    let (now, generation) = (time.elapsed(), grid.universe().generation());
    let (then, earlier) = *rate.since.get_or_insert((now, generation));
    if now - then >= if generation > earlier { SHORTEST } else { LONGEST } {
        let per_second = generation.saturating_sub(earlier) as f64 / (now - then).as_secs_f64();
        *rate = RealRate { per_second: Some(per_second), since: Some((now, generation)) };
    }
}

fn stay_awake(playback: Res<Playback>, mut redraw: MessageWriter<RequestRedraw>) {
    if playback.is_moving() {
        redraw.write(RequestRedraw);
    }
}
