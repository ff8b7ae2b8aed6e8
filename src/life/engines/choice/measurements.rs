//! What has been measured of a run: the only input to the choice of engine.

use std::time::Duration;

use super::{Decision, SHORTEST_TRIAL, Trial};
use crate::life::engines::stepper::{Method, Profile};

/// The state of a run on several engines, which are known by their indices.
pub(in crate::life::engines) struct Measurements {
    pub(super) engines: Vec<EngineRecord>,
    pub(super) leader: usize,
    pub(super) trial: Option<Trial>,
    /// The seconds that all engines have worked.
    pub(super) total_seconds: f64,
    /// The seconds since the last trial began or ended.
    pub(super) turn_seconds: f64,
    /// The generations still to go.
    pub(super) remaining: u64,
    /// About how many blocks the cells fill.
    pub(super) blocks: u64,
    /// Whether most of the leader's work goes on nearly empty space.
    pub(super) is_sparse: bool,
    has_been_sparse: bool,
}

/// What is known of one engine.
pub(super) struct EngineRecord {
    pub profile: Profile,
    speed: Speed,
    /// The bytes that the engine holds.
    pub memory: u64,
    pub trials: u32,
    /// The seconds that its failed trials took, and the seconds that the last of them was given.
    pub lost_seconds: f64,
    pub last_lost_trial: f64,
}

impl Measurements {
    pub fn new(profiles: impl IntoIterator<Item = Profile>, leader: usize) -> Self {
        let record = |profile| EngineRecord {
            profile,
            speed: Speed::default(),
            memory: 0,
            trials: 0,
            lost_seconds: 0.0,
            last_lost_trial: 0.0,
        };
        Self {
            engines: profiles.into_iter().map(record).collect(),
            leader,
            trial: None,
            total_seconds: 0.0,
            turn_seconds: 0.0,
            remaining: 0,
            blocks: 0,
            is_sparse: false,
            has_been_sparse: false,
        }
    }

    /// The engine that should be running: the one on trial, or else the leader.
    pub fn running(&self) -> usize {
        self.trial.map_or(self.leader, |trial| trial.engine)
    }

    pub fn is_in_trial(&self) -> bool {
        self.trial.is_some()
    }

    /// How long to work before the next decision. It is short enough to measure a trial's speed several times.
    pub fn slice(&self) -> Duration {
        let seconds = self.trial.map_or(self.total_seconds / 16.0, |trial| trial.seconds / 6.0);
        Duration::from_secs_f64(seconds.max(SHORTEST_TRIAL / 4.0))
    }

    /// Records time that the running engine spent on so many generations or, for `None`, on loading cells.
    pub fn record_work(&mut self, generations: Option<u64>, time: Duration) {
        let (seconds, running) = (time.as_secs_f64(), self.running());
        self.total_seconds += seconds;
        self.turn_seconds += seconds;
        if let Some(generations) = generations {
            self.engines[running].speed.record(generations, seconds);
        }
    }

    /// Records the generations still to go, the blocks that the cells fill, and whether the work is sparse.
    pub fn record_pattern(&mut self, remaining: u64, blocks: u64, is_sparse: bool) {
        (self.remaining, self.blocks) = (remaining, blocks);
        if self.is_in_trial() {
            return;
        }
        self.is_sparse = is_sparse;
        // Trials that failed on chaos say nothing about the spaceships that the chaos has left.
        if is_sparse && !std::mem::replace(&mut self.has_been_sparse, true) {
            for engine in &mut self.engines {
                (engine.lost_seconds, engine.last_lost_trial) = (0.0, 0.0);
            }
        }
    }

    pub fn record_memory(&mut self, engine: usize, bytes: u64) {
        self.engines[engine].memory = bytes;
    }

    /// Records that a decision has been carried out.
    pub fn record_decision(&mut self, decision: Decision) {
        match (decision, self.trial) {
            (Decision::Try(trial), None) => {
                let engine = &mut self.engines[trial.engine];
                (engine.speed, engine.trials) = (Speed::default(), engine.trials + 1);
                self.trial = Some(trial);
            }
            (Decision::Accept, Some(trial)) => (self.leader, self.trial) = (trial.engine, None),
            (Decision::Reject, Some(trial)) => {
                let engine = &mut self.engines[trial.engine];
                engine.lost_seconds += self.turn_seconds;
                engine.last_lost_trial = trial.seconds;
                self.trial = None;
            }
            _ => return,
        }
        self.turn_seconds = 0.0;
    }

    pub(super) fn method(&self, engine: usize) -> Method {
        self.engines[engine].profile.method
    }

    /// The engine's generations a second; 0 if it has completed none.
    pub(super) fn speed(&self, engine: usize) -> f64 {
        self.engines[engine].speed.per_second()
    }

    /// The seconds that the leader would take to finish.
    pub(super) fn expected_seconds(&self) -> f64 {
        self.remaining as f64 / self.speed(self.leader).max(f64::EPSILON)
    }
}

/// A moving average, in which each measurement counts twice as much as the one before.
#[derive(Clone, Copy, Default)]
struct Speed {
    generations: f64,
    seconds: f64,
    /// The seconds spent on a step that is not finished.
    pending: f64,
}

impl Speed {
    fn record(&mut self, generations: u64, seconds: f64) {
        self.pending += seconds;
        if generations > 0 {
            self.generations = self.generations / 2.0 + generations as f64;
            self.seconds = self.seconds / 2.0 + std::mem::take(&mut self.pending);
        }
    }

    fn per_second(self) -> f64 {
        self.generations / (self.seconds + self.pending / 2.0).max(1e-9)
    }
}
