//! Shares a step's tiles among threads. A tile's result does not depend on which thread computes it.

use super::tile::Rows;
use super::visit::{StepInput, Visit, Worker};

/// Visits the tiles of `awake`, whose first is number `first`, with one thread for each worker.
#[cfg(not(target_arch = "wasm32"))]
pub(super) fn visit(input: &StepInput, first: usize, awake: &[u64], back: &mut [Rows], workers: &mut [Worker]) {
    use std::sync::Mutex;

    use crate::locks::lock;

    /// More shares than threads even out the load.
    const SHARES_EACH: usize = 16;

    if let [worker] = workers {
        return input.kernel.width.run(Visit { input, first, awake, back, worker });
    }
    let words = awake.len().div_ceil(workers.len() * SHARES_EACH);
    let shares = (first..).step_by(words * 64).zip(awake.chunks(words)).zip(back.chunks_mut(words * 64));
    let shares = Mutex::new(shares);
    let next_share = || lock(&shares).next();
    let work = &|worker: &mut Worker| {
        while let Some(((first, awake), back)) = next_share() {
            input.kernel.width.run(Visit { input, first, awake, back, worker });
        }
    };
    rayon::scope(|scope| workers.iter_mut().for_each(|worker| scope.spawn(move |_| work(worker))));
}

#[cfg(target_arch = "wasm32")]
pub(super) fn visit(input: &StepInput, first: usize, awake: &[u64], back: &mut [Rows], workers: &mut [Worker]) {
    input.kernel.width.run(Visit { input, first, awake, back, worker: &mut workers[0] });
}

/// Runs many steps from one of the pool's threads, so that the caller's thread is not woken after each step.
pub(super) fn in_pool<T: Send>(steps: impl FnOnce() -> T + Send) -> T {
    #[cfg(not(target_arch = "wasm32"))]
    return rayon::scope(|_| steps());
    #[cfg(target_arch = "wasm32")]
    steps()
}
