//! What a universe may spend, and what stops it.

use std::time::Duration;

use web_time::Instant;

/// Why a universe or a pattern cannot go on. Whatever returns one keeps its last good state.
///
/// Population needs no limit of its own: the plane has fewer cells than a `u128` can count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Limit {
    /// A live cell would leave [`Rect::PLANE`](super::Rect::PLANE).
    #[error("the pattern reaches the limit of the coordinates, 2^62 cells from the origin")]
    Coordinates,
    /// The generation would pass [`GENERATION_LIMIT`](super::GENERATION_LIMIT).
    #[error("the generation would pass its limit of 2^63")]
    Generation,
    /// The cells do not fit the memory cap.
    #[error("the pattern needs more than the memory limit allows")]
    Memory,
}

/// How long a piece of work may go on before it hands control back.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    deadline: Option<Instant>,
}

impl Budget {
    /// A budget that is never spent.
    pub const UNLIMITED: Self = Self { deadline: None };

    /// A budget that is spent once `duration` has passed, counted from now.
    pub fn time(duration: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(duration) }
    }

    /// This budget, or `duration` from now if that is sooner.
    pub fn at_most(self, duration: Duration) -> Self {
        Self { deadline: self.deadline.into_iter().chain(Self::time(duration).deadline).min() }
    }

    /// Whether at least this much time is left.
    pub(super) fn lasts(&self, duration: Duration) -> bool {
        self.deadline.is_none_or(|deadline| deadline.saturating_duration_since(Instant::now()) >= duration)
    }

    /// So many things for each millisecond that is left, and never fewer than for one.
    pub(super) fn batch(&self, per_millisecond: usize) -> usize {
        const LONGEST: u128 = 1 << 16;
        let left = |deadline: Instant| deadline.saturating_duration_since(Instant::now()).as_millis();
        per_millisecond * self.deadline.map_or(LONGEST, left).clamp(1, LONGEST) as usize
    }

    /// Whether the time is up.
    pub fn is_spent(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

/// A way to compute generations. All give the same cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Whichever of the other two is making better progress.
    #[default]
    Auto,
    /// Bit-packed tiles: best for chaos.
    Tiles,
    /// A quadtree that remembers the future of its parts: best for regular patterns. It needs an unbounded world;
    /// bounded ones run on tiles.
    HashLife,
}

/// How a universe uses the machine. No option changes its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// The engine to use.
    pub engine: Engine,
    /// The most threads to use.
    pub threads: usize,
    /// The most bytes to use.
    pub max_memory: u64,
}

impl Options {
    /// For a small run whose every generation is looked at, where neither HashLife nor a second thread pays.
    pub(crate) fn stepwise() -> Self {
        Self { engine: Engine::Tiles, threads: 1, ..Self::default() }
    }
}

impl Default for Options {
    /// Either engine, all cores and half the machine's memory; on the web, one thread and 1 GiB.
    fn default() -> Self {
        static MACHINE: std::sync::LazyLock<(usize, Option<u64>)> = std::sync::LazyLock::new(cores_and_memory);
        let (threads, memory) = *MACHINE;
        Self { engine: Engine::Auto, threads, max_memory: memory.map_or(1 << 30, |bytes| bytes / 2) }
    }
}

#[cfg(not(target_arch = "wasm32"))]
fn cores_and_memory() -> (usize, Option<u64>) {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let memory = system.cgroup_limits().map_or(system.total_memory(), |container| container.total_memory);
    (std::thread::available_parallelism().map_or(1, usize::from), Some(memory).filter(|&bytes| bytes > 0))
}

#[cfg(target_arch = "wasm32")]
fn cores_and_memory() -> (usize, Option<u64>) {
    (1, None)
}
