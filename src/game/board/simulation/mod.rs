//! The generation update: `FixedUpdate` advances the grid, so that speed does not depend on the frame rate.

mod controls;
mod playback;
mod rate;
mod speed;

use std::time::Duration;

use bevy::prelude::*;
use bevy::window::RequestRedraw;

use crate::game::base::Remember;
use crate::game::board::Editor;
use crate::life::Budget;
pub use controls::{FASTER, RUN_OR_PAUSE, SLOWER, STEP, STEP_BACK};
use playback::Motion;
pub use playback::Playback;
pub use rate::RealRate;
pub use speed::Speed;
use speed::TICKS_PER_SECOND;

pub(super) fn plugin(app: &mut App) {
    app.remember::<Playback>("playback").init_resource::<SteppingTime>().add_plugins((controls::plugin, rate::plugin));
    app.insert_resource(Time::<Fixed>::from_hz(TICKS_PER_SECOND as f64));
    app.add_systems(First, |mut time: ResMut<SteppingTime>| time.left = None);
    app.add_systems(FixedUpdate, advance_generations.run_if(is_moving));
    app.add_systems(
        Last,
        (|mut redraw: MessageWriter<RequestRedraw>| _ = redraw.write(RequestRedraw)).run_if(is_moving),
    );
}

/// Stepping stops after 7 ms, so that the frame is drawn in time. The limit is for a frame, not for a tick, since a
/// late frame brings many ticks at once.
#[derive(Resource)]
pub struct SteppingTime {
    pub per_frame: Duration,
    /// Counted from the frame's first tick.
    left: Option<Budget>,
}

impl Default for SteppingTime {
    fn default() -> Self {
        Self { per_frame: Duration::from_millis(7), left: None }
    }
}

fn is_moving(playback: Res<Playback>) -> bool {
    playback.is_moving()
}

/// One tick. A tick that finds the frame's time spent is dropped, so a slow pattern lowers the rate.
fn advance_generations(mut editor: Editor, mut playback: ResMut<Playback>, mut time: ResMut<SteppingTime>) {
    // Only the speed is stored, and a tick does not change that.
    let playback = playback.bypass_change_detection();
    if let Motion::Seeking(seek) = &mut playback.motion {
        seek.ticks += 1;
    }
    if time.left.is_some_and(|budget| budget.is_spent()) {
        return;
    }
    let budget = time.left.unwrap_or_else(|| Budget::time(time.per_frame));
    time.left = Some(budget);

    let goes_on = match &mut playback.motion {
        Motion::Paused => false,
        Motion::Seeking(seek) => editor.go_to(seek.to, budget) == Some(false),
        Motion::Running(run) => {
            let now = editor.universe().generation();
            let target = run.next_target(now, playback.speed);
            let has_arrived = if target == now { Some(true) } else { editor.go_to(target, budget) };
            run.unfinished = (has_arrived == Some(false)).then_some(target);
            has_arrived.is_some() && run.stop.is_none_or(|stop| editor.universe().generation() < stop)
        }
    };
    if !goes_on {
        playback.pause();
    }
}
