//! Runs the choice against models of engines, on a simulated clock.

use std::time::Duration;

use super::*;
use crate::life::engines::stepper::Profile;

const DIRECT: Profile = Profile { trial_seconds: 8e-6, method: Method::Direct { best_seconds: 1e-9, bytes: 1600.0 } };
const MEMOISING: Profile = Profile { trial_seconds: 8e-6, method: Method::Memoising };

/// An engine's profile, and its generations a second once it has worked for so many seconds.
type Model = (Profile, fn(f64) -> f64);

struct Outcome {
    seconds: f64,
    leader: usize,
    trials: Vec<u32>,
}

/// Runs a pattern of 100 blocks. The first engine begins as the leader.
fn simulate(models: &[Model], generations: u64, is_sparse: bool) -> Outcome {
    let mut run = Measurements::new(models.iter().map(|model| model.0), 0);
    let (mut worked, mut reached) = (vec![0.0; models.len()], 0.0);
    while (reached as u64) < generations {
        let (engine, slice, before) = (run.running(), run.slice().as_secs_f64(), reached as u64);
        let speed = models[engine].1(worked[engine]);
        let seconds = slice.min((generations as f64 + 0.5 - reached) / speed);
        (worked[engine], reached) = (worked[engine] + seconds, reached + seconds * speed);
        run.record_work(Some(reached as u64 - before), Duration::from_secs_f64(seconds));
        run.record_pattern(generations.saturating_sub(reached as u64), 100, is_sparse && engine == 0);
        run.record_decision(decide(&run));
    }
    let trials = run.engines.iter().map(|engine| engine.trials).collect();
    Outcome { seconds: run.total_seconds, leader: run.leader, trials }
}

/// A run in which the first of two engines has led for ten seconds, at 1,000 generations a second.
fn after_ten_seconds(profiles: [Profile; 2], remaining: u64, blocks: u64) -> Measurements {
    let mut run = Measurements::new(profiles, 0);
    run.record_work(Some(10_000), Duration::from_secs(10));
    run.record_pattern(remaining, blocks, false);
    run
}

#[test]
fn trials_of_a_slower_engine_cost_a_small_share_of_any_run() {
    for (leader, other) in [(DIRECT, MEMOISING), (MEMOISING, DIRECT), (DIRECT, DIRECT)] {
        for seconds in [0.01, 0.3, 10.0, 1000.0, 1e6] {
            let outcome = simulate(&[(leader, |_| 1e6), (other, |_| 1e3)], (seconds * 1e6) as u64, false);
            assert_eq!(outcome.leader, 0);
            assert!(outcome.seconds < 1.05 * seconds, "{} s for {seconds} s of work", outcome.seconds);
            assert!(outcome.trials[1] < 100 && (outcome.trials[1] > 0) == (seconds > 0.01), "{:?}", outcome.trials);
        }
    }
}

#[test]
fn a_memoising_engine_gets_the_time_to_speed_up_when_the_target_is_far() {
    let outcome = simulate(
        &[(DIRECT, |_| 1e6), (MEMOISING, |worked| if worked < 0.3 { 1e4 } else { 1e12 })],
        10_u64.pow(13),
        false,
    );
    assert_eq!(outcome.leader, 1);
    // The best that could be done is 10.3 seconds.
    assert!(outcome.seconds < 10.6, "{}", outcome.seconds);
}

#[test]
fn sparse_work_brings_a_memoising_engine_in_sooner() {
    let models: [Model; 2] = [(DIRECT, |_| 1e6), (MEMOISING, |worked| if worked < 0.1 { 1e4 } else { 1e9 })];
    let [dense, sparse] = [false, true].map(|is_sparse| simulate(&models, 2_000_000, is_sparse).seconds);
    assert!(dense > 2.0 && sparse < 0.5, "{dense} and {sparse}");
}

#[test]
fn a_direct_engine_takes_over_only_if_it_is_clearly_faster() {
    let leader = |speed| simulate(&[(MEMOISING, |_| 1e6), (DIRECT, speed)], 10_000_000, false).leader;
    assert_eq!((leader(|_| 1.2e6), leader(|_| 2e6)), (0, 1));
}

#[test]
fn the_fastest_of_many_engines_ends_up_leading() {
    let slow: [Model; 4] = [(DIRECT, |_| 1e5), (MEMOISING, |_| 1e4), (DIRECT, |_| 2e4), (MEMOISING, |_| 2e5)];
    for fastest in 0..slow.len() {
        let mut models = slow;
        models[fastest].1 = |_| 1e6;
        let outcome = simulate(&models, 30_000_000, false);
        assert_eq!(outcome.leader, fastest);
        assert!(outcome.seconds < 1.3 * 30.0, "{}", outcome.seconds);
    }
}

#[test]
fn a_direct_engine_is_not_tried_where_it_cannot_win_or_fit() {
    let is_tried = |run: &Measurements| matches!(decide(run), Decision::Try(Trial { engine: 1, .. }));
    assert!(is_tried(&after_ten_seconds([MEMOISING, DIRECT], 1000, 100)));

    let mut fast = after_ten_seconds([MEMOISING, DIRECT], 1000, 100);
    fast.record_work(Some(1 << 40), Duration::from_secs(1));
    assert!(!is_tried(&fast));

    let mut large = after_ten_seconds([MEMOISING, DIRECT], 1000, 20_000);
    assert!(!is_tried(&large));
    large.record_memory(0, 100_000_000);
    assert!(is_tried(&large));
}

#[test]
fn a_trial_ends_early_if_it_takes_more_memory_than_the_rest_of_the_run_is_worth() {
    for (remaining, decision) in [(1000, Decision::Reject), (1_000_000, Decision::Continue)] {
        let mut run = after_ten_seconds([DIRECT, MEMOISING], remaining, 100);
        run.record_decision(decide(&run));
        assert_eq!((run.running(), decide(&run)), (1, Decision::Continue));
        run.record_memory(1, 100_000_000);
        assert_eq!(decide(&run), decision);
    }
}
