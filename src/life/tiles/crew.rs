//! Shares a step's tiles among threads. A tile's result does not depend on who computes it.

use super::tile::Rows;
use super::visit::{Notes, Scene, Visit};

/// Visits the tiles of `awake`, whose first is number `first`, with one thread for each of `notes`.
#[cfg(not(target_arch = "wasm32"))]
pub(super) fn visit(scene: &Scene, first: usize, awake: &[u64], back: &mut [Rows], notes: &mut [Notes]) {
    use std::sync::Mutex;

    use crate::locks::lock;

    /// More shares than threads even out the load.
    const SHARES_EACH: usize = 16;

    if let [notes] = notes {
        return scene.kernel.width.run(Visit { scene, first, awake, back, notes });
    }
    let words = awake.len().div_ceil(notes.len() * SHARES_EACH);
    let shares = (first..).step_by(words * 64).zip(awake.chunks(words)).zip(back.chunks_mut(words * 64));
    let shares = Mutex::new(shares);
    let next_share = || lock(&shares).next();
    let work = &|notes: &mut Notes| {
        while let Some(((first, awake), back)) = next_share() {
            scene.kernel.width.run(Visit { scene, first, awake, back, notes });
        }
    };
    rayon::scope(|scope| notes.iter_mut().for_each(|notes| scope.spawn(move |_| work(notes))));
}

#[cfg(target_arch = "wasm32")]
pub(super) fn visit(scene: &Scene, first: usize, awake: &[u64], back: &mut [Rows], notes: &mut [Notes]) {
    scene.kernel.width.run(Visit { scene, first, awake, back, notes: &mut notes[0] });
}

/// Runs many steps from one of the pool's threads, which saves waking the caller's after each.
pub(super) fn in_pool<T: Send>(steps: impl FnOnce() -> T + Send) -> T {
    #[cfg(not(target_arch = "wasm32"))]
    return rayon::scope(|_| steps());
    #[cfg(target_arch = "wasm32")]
    steps()
}
