//! The speed that a run really reaches, which may be less than was asked for.

use std::time::Duration;

use bevy::prelude::*;

use crate::game::base::Stage;
use crate::game::board::{Grid, Playback};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<RealRate>().add_systems(Update, measure_rate.in_set(Stage::React));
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
