//! Keeps the timeline's bookkeeping to a small share of the time spent running.

use std::time::Duration;

/// The least running between two checkpoints, and so about the most that a step back has to run again.
pub(super) const CHECKPOINT_INTERVAL: Duration = Duration::from_millis(8);
/// A checkpoint or a sample on the way waits until running has taken this many times as long as the last one did.
const WORK_PER_BOOKKEEPING: u32 = 20;
/// A checkpoint slower than this is felt in its frame, so it waits longer still, by [`SLOW_CHECKPOINT_DELAY`] times.
const SLOW_CHECKPOINT: Duration = Duration::from_millis(6);
const SLOW_CHECKPOINT_DELAY: u32 = 10;
/// Counting the population this quickly is as good as free.
const FREE_SAMPLE: Duration = Duration::from_micros(20);

/// What running and bookkeeping have lately cost.
#[derive(Debug, Default)]
pub(super) struct Costs {
    pub run_since_checkpoint: Duration,
    pub checkpoint: Duration,
    pub last_run: Duration,
    pub sample: Duration,
}

impl Costs {
    /// Notes that the board is at a checkpoint.
    pub fn restart(&mut self) {
        self.run_since_checkpoint = Duration::ZERO;
    }

    pub fn checkpoint_is_due(&self) -> bool {
        let delay = if self.checkpoint > SLOW_CHECKPOINT { SLOW_CHECKPOINT_DELAY } else { 1 };
        self.run_since_checkpoint >= CHECKPOINT_INTERVAL.max(self.checkpoint * WORK_PER_BOOKKEEPING * delay)
    }

    pub fn sampling_is_cheap(&self) -> bool {
        self.sample <= FREE_SAMPLE.max(self.last_run / WORK_PER_BOOKKEEPING)
    }
}
