//! Runs long work beside the game: on Bevy's task pool, or in a browser for a slice of each frame.

use std::time::Duration;

use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task};

use super::platform::{Waker, host};
use crate::job::{Job, Progress};
use crate::life::Budget;

/// How long a job works between two polls: with a thread to itself, and where it holds up the frame.
const SLICE: Duration = Duration::from_millis(if host::HAS_THREADS { 100 } else { 6 });
const GENTLE_SLICE: Duration = Duration::from_micros(700);

/// Holds at most one job, which gets on for as long as it is polled in every frame. Dropping it cancels the job.
pub struct JobHandle<T>(Option<(Progress, Work<T>)>);

enum Work<T> {
    Waiting(Job<T>),
    /// A slice is being done on another thread, which hands back the job and perhaps its result.
    Working(Task<(Job<T>, Option<T>)>),
}

impl<T> Default for JobHandle<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> From<Job<T>> for JobHandle<T> {
    fn from(job: Job<T>) -> Self {
        Self(Some((job.progress(), Work::Waiting(job))))
    }
}

impl<T: Send + 'static> JobHandle<T> {
    pub fn cancel(&mut self) {
        self.0 = None;
    }

    pub fn is_running(&self) -> bool {
        self.0.is_some()
    }

    /// How far the job has got, while there is one.
    pub fn progress(&self) -> Option<&Progress> {
        self.0.as_ref().map(|(progress, _)| progress)
    }

    /// Keeps the job going and the game awake. Gives the result once, when it is ready.
    pub fn poll(&mut self, waker: &Waker) -> Option<T> {
        self.work_for(SLICE, waker)
    }

    /// The same for work that the player has not asked for, which gets very little time.
    pub fn poll_gently(&mut self, waker: &Waker) -> Option<T> {
        self.work_for(GENTLE_SLICE, waker)
    }

    fn work_for(&mut self, slice: Duration, waker: &Waker) -> Option<T> {
        let (progress, work) = self.0.take()?;
        waker.wake();
        let mut job = match work {
            Work::Waiting(job) => job,
            Work::Working(mut task) => match check_ready(&mut task) {
                Some((_, Some(result))) => return Some(result),
                Some((job, None)) => job,
                None => {
                    self.0 = Some((progress, Work::Working(task)));
                    return None;
                }
            },
        };
        if host::HAS_THREADS {
            let task = AsyncComputeTaskPool::get().spawn(async move {
                let result = job.advance(Budget::time(slice));
                (job, result)
            });
            self.0 = Some((progress, Work::Working(task)));
            return None;
        }
        let result = job.advance(Budget::time(slice));
        self.0 = result.is_none().then_some((progress, Work::Waiting(job)));
        result
    }
}
