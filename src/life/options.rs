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
    /// Any engine, all cores and half the memory that the process may use, or 1 GiB if that is unknown. On the web,
    /// one thread and 1 GiB.
    fn default() -> Self {
        static MACHINE: std::sync::LazyLock<(usize, Option<u64>)> = std::sync::LazyLock::new(cores_and_memory);
        let (threads, memory) = *MACHINE;
        Self { engine: Engine::Auto, threads, max_memory: memory.map_or(1 << 30, |bytes| bytes / 2) }
    }
}

/// The memory is the least of the machine's, its container's, and that of each cgroup that the process is in.
#[cfg(not(target_arch = "wasm32"))]
fn cores_and_memory() -> (usize, Option<u64>) {
    use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

    let (mut system, pid) = (System::new(), Pid::from_u32(std::process::id()));
    system.refresh_memory();
    if cfg!(target_os = "linux") {
        let nothing = ProcessRefreshKind::nothing().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, nothing);
    }
    let cgroups = [system.cgroup_limits(), system.process(pid).and_then(Process::cgroup_limits)];
    let limits = cgroups.into_iter().flatten().map(|cgroup| cgroup.total_memory).chain([system.total_memory()]);
    (std::thread::available_parallelism().map_or(1, usize::from), limits.filter(|&bytes| bytes > 0).min())
}

#[cfg(target_arch = "wasm32")]
fn cores_and_memory() -> (usize, Option<u64>) {
    (1, None)
}
