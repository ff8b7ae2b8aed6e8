//! Chooses the engine to run. [`decide`] is a pure function of [`Measurements`]: it reads no clock and knows no engine
//! by name.
//!
//! One engine is the leader. Now and then another gets a trial from the same cells, and becomes the leader if it
//! proves faster. Trials take a small share of the time.

mod measurements;
#[cfg(test)]
mod tests;

pub(super) use measurements::Measurements;

use super::stepper::Method;

/// The share of a run's time that the trials of one engine may take.
const TRIAL_SHARE: f64 = 1.0 / 32.0;
/// The same for a memoising engine while the leader's work is sparse. Spaceships in empty space cost a memoising
/// engine almost nothing, so its trial is likely to win.
const SPARSE_TRIAL_SHARE: f64 = 1.0 / 4.0;
/// A trial of fewer seconds than this measures noise.
const SHORTEST_TRIAL: f64 = 0.002;
/// A memoising engine needs time to speed up, so its trials may use a share of the time that the run is still expected
/// to take. They use at most this many seconds in that way.
const MOST_ADVANCE: f64 = 1.0;
/// The first seconds of that expected time do not count, because a soup calms down and ends sooner than expected.
const IGNORED_SECONDS: f64 = 3.0;
/// Trials may take at most this many times the leader's seconds, and a leader runs for at least one over this of the
/// time so far before a direct engine is tried. Both keep the number of trials logarithmic in the length of the run.
const TRIAL_GROWTH: f64 = 4.0;
/// The bytes that a trial may take on a run that is about to end. A longer run allows more.
const TRIAL_MEMORY: f64 = 20e6;
/// A direct engine must be this many times as fast as the leader to win, because a memoising leader tends to speed up.
/// On sparse work a memoising engine wins even if it is this many times slower.
const MARGIN: f64 = 1.5;

/// A short run of an engine other than the leader.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Trial {
    /// The engine's index in the measurements.
    pub engine: usize,
    pub seconds: f64,
}

/// What to do next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Decision {
    /// The running engine carries on.
    Continue,
    /// A trial begins.
    Try(Trial),
    /// The trial ends, and its engine becomes the leader.
    Accept,
    /// The trial ends, and the leader carries on.
    Reject,
}

pub(super) fn decide(run: &Measurements) -> Decision {
    match run.trial {
        Some(trial) if !is_over(run, trial) => Decision::Continue,
        Some(trial) if has_won(run, trial.engine) => Decision::Accept,
        Some(_) => Decision::Reject,
        None => next_trial(run).map_or(Decision::Continue, Decision::Try),
    }
}

/// Whether a memoising engine that does not lead may keep its memory.
pub(super) fn is_worth_its_memory(run: &Measurements, engine: usize) -> bool {
    (run.engines[engine].memory as f64) < TRIAL_MEMORY * (1.0 + run.expected_seconds()).sqrt()
}

fn is_over(run: &Measurements, Trial { engine, seconds }: Trial) -> bool {
    run.turn_seconds >= seconds || run.method(engine) == Method::Memoising && !is_worth_its_memory(run, engine)
}

fn has_won(run: &Measurements, engine: usize) -> bool {
    let needed = match run.method(engine) {
        Method::Direct { .. } => MARGIN,
        Method::Memoising if run.is_sparse => 1.0 / MARGIN,
        Method::Memoising => 1.0,
    };
    run.speed(engine) > needed * run.speed(run.leader)
}

/// Of the trials that are due, that of the engine which has had the fewest.
fn next_trial(run: &Measurements) -> Option<Trial> {
    let others = (0..run.engines.len()).filter(|&engine| engine != run.leader);
    let due = others.filter_map(|engine| Some(Trial { engine, seconds: trial_seconds(run, engine)? }));
    due.min_by_key(|trial| run.engines[trial.engine].trials)
}

/// How long the engine should be tried for now, if at all.
fn trial_seconds(run: &Measurements, engine: usize) -> Option<f64> {
    let (record, blocks) = (&run.engines[engine], run.blocks as f64);
    let shortest = SHORTEST_TRIAL + blocks * record.profile.trial_seconds;
    match record.profile.method {
        Method::Direct { best_seconds, bytes } => {
            let could_win = run.speed(run.leader) * blocks * best_seconds < 1.0;
            let fits = blocks * bytes < TRIAL_MEMORY + run.engines[run.leader].memory as f64;
            let is_due = run.turn_seconds >= (shortest / TRIAL_SHARE).max(run.total_seconds / TRIAL_GROWTH);
            (could_win && fits && is_due).then_some(shortest)
        }
        Method::Memoising => {
            // A trial is no shorter than the last that failed.
            let seconds = allowance(run, record.lost_seconds, shortest) - record.lost_seconds;
            (run.speed(run.leader) > 0.0 && seconds >= shortest.max(record.last_lost_trial)).then_some(seconds)
        }
    }
}

/// The seconds that all trials of a memoising engine may have taken by now, of which `lost` are spent.
fn allowance(run: &Measurements, lost: f64, shortest: f64) -> f64 {
    let expected = run.expected_seconds();
    let (from_past, from_future) = if run.is_sparse {
        // The share of the past is halved, because it is what a run pays if the trials keep failing.
        (run.total_seconds * SPARSE_TRIAL_SHARE / 2.0, expected * SPARSE_TRIAL_SHARE)
    } else {
        let one_short_trial = (expected * TRIAL_SHARE).min(shortest);
        (run.total_seconds * TRIAL_SHARE, one_short_trial.max((expected - IGNORED_SECONDS) * TRIAL_SHARE))
    };
    from_past.max(from_future.min(MOST_ADVANCE).min(TRIAL_GROWTH * (run.total_seconds - lost)))
}
