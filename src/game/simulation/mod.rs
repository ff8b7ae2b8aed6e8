//! The generation update: `FixedUpdate` advances the grid, so that speed does not depend on the frame rate.

mod playback;
mod rate;

use std::time::Duration;

use bevy::prelude::*;
use bevy::window::RequestRedraw;

use super::Frame;
use super::grid::Grid;
use super::remember::Remember;
use super::speed::TICKS_PER_SECOND;
use crate::life::Budget;
pub use playback::Playback;
use playback::{Motion, control};
pub(super) use rate::RealRate;
use rate::measure_rate;

pub(super) fn plugin(app: &mut App) {
    app.remember::<Playback>("playback").init_resource::<RealRate>().init_resource::<Allowance>();
    app.insert_resource(Time::<Fixed>::from_hz(TICKS_PER_SECOND as f64));
    app.add_systems(First, |mut allowance: ResMut<Allowance>| allowance.budget = None);
    app.add_systems(FixedUpdate, advance_generations);
    app.add_systems(Update, (control, measure_rate).chain().in_set(Frame::Playback));
    app.add_systems(Last, stay_awake);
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

fn stay_awake(playback: Res<Playback>, mut redraw: MessageWriter<RequestRedraw>) {
    if playback.is_moving() {
        redraw.write(RequestRedraw);
    }
}
