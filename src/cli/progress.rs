//! Progress bars and Ctrl+C, for commands that take a while.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::job::{Job, Progress};
use crate::life::Budget;

/// How long a command works between looks at Ctrl+C and its progress bar.
pub(super) const SLICE: Duration = Duration::from_millis(100);
/// What shells report for a process that Ctrl+C ended.
const INTERRUPTED_EXIT: i32 = 130;
/// Work that is over sooner than this shows no bar.
const QUIET_TIME: Duration = Duration::from_millis(500);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on Ctrl+C only sets [`interrupted`]. A second one ends the process.
pub(super) fn catch_interrupt() {
    // Where no handler can be set, Ctrl+C goes on ending the process at once.
    let _ = ctrlc::set_handler(|| {
        if INTERRUPTED.swap(true, Ordering::Relaxed) {
            std::process::exit(INTERRUPTED_EXIT);
        }
    });
}

pub(super) fn interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// Ends the process as Ctrl+C would have, so that a script does not take partial results for whole ones.
pub(super) fn exit_interrupted() -> ! {
    let _ = io::stdout().flush();
    std::process::exit(INTERRUPTED_EXIT)
}

/// Writes a line for the user on standard error. A failure to write is ignored.
pub(super) fn tell(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// A progress bar on standard error, shown only if that is a terminal, and wiped when dropped.
pub(super) struct Bar {
    bar: ProgressBar,
    start: Instant,
}

impl Bar {
    /// A bar for `total` things, which are called `unit`: "generations", "soups".
    pub fn new(total: u64, unit: &str) -> Self {
        let template = format!("{{wide_bar}} {{human_pos}} of {{human_len}} {unit}, {{elapsed}}");
        let style = ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar());
        Self { bar: ProgressBar::new(total).with_style(style), start: Instant::now() }
    }

    pub fn set(&self, done: u64) {
        if self.start.elapsed() > QUIET_TIME {
            self.bar.set_position(done);
        }
    }

    /// Runs a job to its end. `done` turns the job's progress into the number that the bar shows.
    pub fn follow<T>(self, mut job: Job<T>, done: impl Fn(&Progress) -> u64) -> T {
        loop {
            match job.advance(Budget::time(SLICE)) {
                Some(result) => return result,
                None => self.set(done(&job.progress())),
            }
        }
    }

    /// Runs a job to its end, showing the share that it reports.
    pub fn follow_share<T>(job: Job<T>) -> T {
        Self::new(100, "percent").follow(job, |progress| (progress.share().unwrap_or(0.0) * 100.0) as u64)
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
