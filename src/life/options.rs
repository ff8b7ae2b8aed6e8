//! How a universe uses the machine.

use super::Engine;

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
    /// Any engine, all cores and half the machine's memory; on the web, one thread and 1 GiB.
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
