//! Long work that can be done a slice at a time.
//!
//! The work is written as an ordinary `async` function that calls [`Pace::tick`] now and then. No runtime or thread
//! is involved: `async` only makes the compiler remember where the work stopped when its budget ran out.

use std::pin::Pin;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Waker};

use crate::life::{Budget, Limit, Universe};
use crate::locks::lock;

/// About how many cells are handled between two looks at the clock.
const WORK_BETWEEN_CHECKS: usize = 2_000;

type Work<T> = Pin<Box<dyn Future<Output = T> + Send>>;

/// Work in progress that will give a `T`. Dropping it cancels it.
pub struct Task<T> {
    /// The mutex is never contended; it lets a task be kept in a resource that threads share.
    work: Mutex<Option<Work<T>>>,
    pace: Pace,
}

impl<T> Task<T> {
    pub(super) fn new<F: Future<Output = T> + Send + 'static>(work: impl FnOnce(Pace) -> F) -> Self {
        let pace = Pace(Arc::new(Shared {
            budget: Mutex::new(Budget::UNLIMITED),
            work: AtomicUsize::new(0),
            generation: AtomicU64::new(0),
        }));
        Self { work: Mutex::new(Some(Box::pin(work(pace.clone())))), pace }
    }

    /// Works until the budget is spent, always making some progress. Gives the result once, when it is ready.
    pub fn advance(&mut self, budget: Budget) -> Option<T> {
        *lock(&self.pace.0.budget) = budget;
        let mut work = lock(&self.work);
        let Poll::Ready(result) = work.as_mut()?.as_mut().poll(&mut Context::from_waker(Waker::noop())) else {
            return None;
        };
        *work = None;
        Some(result)
    }

    /// Does all the work now. The result must not have been taken already.
    pub fn finish(mut self) -> T {
        self.advance(Budget::UNLIMITED).expect("an unlimited budget finishes a task")
    }

    /// The furthest generation that the work has looked at.
    pub fn generation(&self) -> u64 {
        self.pace.0.generation.load(Relaxed)
    }
}

/// The work's side of a [`Task`]: where it learns that it should stop for now.
#[derive(Clone)]
pub(super) struct Pace(Arc<Shared>);

struct Shared {
    budget: Mutex<Budget>,
    work: AtomicUsize,
    generation: AtomicU64,
}

impl Pace {
    /// Notes that about `cells` cells have been handled, and waits for the next slice if this one is over.
    pub async fn tick(&self, cells: usize) {
        let work = self.0.work.load(Relaxed) + cells;
        let due = work >= WORK_BETWEEN_CHECKS;
        self.0.work.store(if due { 0 } else { work }, Relaxed);
        if due && self.budget().is_spent() {
            next_slice().await;
        }
    }

    /// Advances the universe to the generation, over as many slices as that takes.
    pub async fn run(&self, universe: &mut Universe, generation: u64) -> Result<(), Limit> {
        while !universe.advance(generation, self.budget())? {
            next_slice().await;
        }
        self.0.generation.store(generation.max(self.0.generation.load(Relaxed)), Relaxed);
        self.tick(WORK_BETWEEN_CHECKS).await;
        Ok(())
    }

    fn budget(&self) -> Budget {
        *lock(&self.0.budget)
    }
}

async fn next_slice() {
    let mut waited = false;
    std::future::poll_fn(|_| if std::mem::replace(&mut waited, true) { Poll::Ready(()) } else { Poll::Pending }).await;
}
