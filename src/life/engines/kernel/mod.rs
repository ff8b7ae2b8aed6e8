//! Steps a square of 64 by 64 cells, many cells to an instruction. Tiles and HashLife are built on this.

/// `for $i in 0..$count`, unrolled if the count is a constant of at most 8. Unrolling keeps the vectors in registers,
/// and lets the compiler remove the tests of `$i`.
macro_rules! unrolled {
    (for $i:ident in $count:expr => $body:block) => {
        if $count <= 8 {
            unrolled!($i, $count, $body, 0 1 2 3 4 5 6 7);
        } else {
            for $i in 0..$count $body
        }
    };
    ($i:ident, $count:expr, $body:block, $($value:literal)*) => {$(
        let $i: usize = $value;
        if $i < $count $body
    )*};
}

mod program;
mod synthesis;
mod window;

use std::sync::{Arc, Mutex};

pub(super) use program::Workspace;
pub(super) use window::Window;

use super::raw::{Lanes, Width};
use crate::life::Rule;
use crate::locks::lock;
use program::Program;
use synthesis::Circuit;

/// A rule made ready to run, and the vectors to run it with.
#[derive(Clone)]
pub(super) struct Kernel {
    pub width: Width,
    /// `None` for Life, which has a circuit of its own.
    program: Option<Arc<Program>>,
}

impl Kernel {
    pub fn new(rule: Rule, width: Width) -> Self {
        Self { width, program: (rule != Rule::LIFE).then(|| Arc::new(Program::new(&circuit_for(rule), width.lanes()))) }
    }

    /// Advances the window. Each generation makes one more ring of cells at its border invalid.
    #[inline(always)]
    pub fn evolve<V: Lanes, const N: usize>(&self, window: &mut Window<V, N>, generations: u32, space: &mut Workspace) {
        match &self.program {
            None => {
                for _ in 0..generations {
                    window.step_life();
                }
            }
            Some(program) => {
                for _ in 0..generations {
                    program.step(window, space);
                }
            }
        }
    }

    /// The memory that one thread needs to call [`evolve`](Self::evolve).
    pub fn workspace(&self) -> Workspace {
        self.program.as_deref().map(Program::workspace).unwrap_or_default()
    }
}

/// Finding a circuit can take milliseconds, and many universes are made with the same rule, so the latest is cached.
fn circuit_for(rule: Rule) -> Arc<Circuit> {
    static LATEST: Mutex<Option<(Rule, Arc<Circuit>)>> = Mutex::new(None);
    let mut latest = lock(&LATEST);
    latest.take_if(|(known, _)| *known != rule);
    latest.get_or_insert_with(|| (rule, Arc::new(synthesis::circuit(&rule)))).1.clone()
}
