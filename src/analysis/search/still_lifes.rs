//! Finds every strict still life of Conway's Life with a given number of cells.
//!
//! A pattern is grown from its first cell in reading order. While some place would change, one of the undecided cells
//! around it is tried alive, then dead. Once nothing would change, any undecided cell within range is tried likewise.
//! So every stable pattern whose cells are linked within range is met once in each orientation.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashSet;

use crate::analysis::objects::apgcode;
use crate::analysis::objects::object::RANGE;
use crate::analysis::objects::split::split;
use crate::analysis::objects::symmetry::RuleSymmetry;
use crate::job::Job;
use crate::life::{Cell, Rule};
use crate::locks::lock;

/// The field is wide and high enough for the longest chain of cells, with a border.
const WIDTH: usize = (4 * StillLifes::MOST_CELLS + 16).next_power_of_two();
const HEIGHT: usize = 2 * StillLifes::MOST_CELLS + 16;
const FIRST_CELL: usize = 4 * WIDTH + WIDTH / 2;
const STEPS_BETWEEN_CHECKS: usize = 2_000;

/// Progress is estimated from the first this many decisions.
const DECISIONS_WEIGHED: usize = 40;

#[derive(Clone, Copy, PartialEq)]
enum State {
    Undecided,
    Alive,
    Dead,
}

#[derive(Clone, Copy)]
struct Place {
    state: State,
    live_neighbours: u8,
    undecided_neighbours: u8,
}

impl Place {
    /// The fewest cells that must yet come alive, here or next to here, to keep this place from changing.
    fn cells_needed(self) -> u8 {
        match (self.state, self.live_neighbours) {
            (State::Alive, 4..) => u8::MAX,
            (State::Alive, neighbours) => 2_u8.saturating_sub(neighbours),
            (_, neighbours) => u8::from(neighbours == 3),
        }
    }
}

enum Next {
    Try(usize),
    Complete,
    DeadEnd,
}

/// A search for still lifes was asked for a size above [`StillLifes::MOST_CELLS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("still lifes can be listed up to {} cells", StillLifes::MOST_CELLS)]
pub struct TooManyCells;

/// A search for the still lifes of one size. Clones share it.
#[derive(Clone)]
pub struct StillLifes {
    backtracker: Arc<Mutex<Backtracker>>,
    found: Arc<Mutex<Vec<String>>>,
}

impl StillLifes {
    /// The largest size that can be asked for.
    pub const MOST_CELLS: usize = 24;

    pub fn new(cells: usize) -> Result<Self, TooManyCells> {
        if cells > Self::MOST_CELLS {
            return Err(TooManyCells);
        }
        Ok(Self { backtracker: Arc::new(Mutex::new(Backtracker::new(cells))), found: Arc::default() })
    }

    /// A job that ends when all have been found. A later job carries on where a dropped one left off.
    pub fn job(&self) -> Job<()> {
        let search = self.clone();
        Job::new(move |context| async move {
            loop {
                let (is_done, share) = search.take_steps();
                context.set_share(share);
                if is_done {
                    return;
                }
                context.tick(STEPS_BETWEEN_CHECKS).await;
            }
        })
    }

    /// Reads the apgcodes found so far, in alphabetical order.
    pub fn with_found<T>(&self, read: impl FnOnce(&[String]) -> T) -> T {
        let mut found = lock(&self.found);
        // Only the codes added since the last call are out of order, and this sort is quick on such a list.
        found.sort();
        read(&found)
    }

    /// Searches for a moment. Says whether the search is over, and how much of it is done.
    fn take_steps(&self) -> (bool, f32) {
        let mut backtracker = lock(&self.backtracker);
        let new: Vec<String> = (0..STEPS_BETWEEN_CHECKS).filter_map(|_| backtracker.step()).collect();
        lock(&self.found).extend(new);
        (backtracker.done, backtracker.share() as f32)
    }
}

/// The state of the depth-first search.
struct Backtracker {
    cells: usize,
    field: Vec<Place>,
    live: Vec<usize>,
    /// The places decided so far, in order. Those that are alive have yet to be tried dead.
    decisions: Vec<usize>,
    /// A buffer for [`Self::next`]: places that need cells, and are too far apart to share one.
    far_apart: Vec<usize>,
    /// The apgcodes met so far. Each still life is met once in each of its orientations.
    seen: FxHashSet<String>,
    symmetries: Vec<RuleSymmetry>,
    done: bool,
}

impl Backtracker {
    fn new(cells: usize) -> Self {
        let field =
            vec![Place { state: State::Undecided, live_neighbours: 0, undecided_neighbours: 8 }; WIDTH * HEIGHT];
        let (live, decisions, far_apart, seen) = Default::default();
        let symmetries = RuleSymmetry::all_of(&Rule::LIFE);
        let mut search = Self { cells, field, live, decisions, far_apart, seen, symmetries, done: cells == 0 };
        (WIDTH + 1..FIRST_CELL).for_each(|place| search.set(place, State::Dead));
        search.set(FIRST_CELL, State::Alive);
        search
    }

    /// A rough share of the search that is done, from 0 to 1. It never falls.
    fn share(&self) -> f64 {
        /// The share of the work below a decision that comes with the cell alive.
        const ALIVE_SHARE: f64 = 0.3;
        let (mut done, mut share) = (0.0, 1.0);
        for &place in self.decisions.iter().take(DECISIONS_WEIGHED) {
            if self.field[place].state == State::Alive {
                share *= ALIVE_SHARE;
            } else {
                done += share * ALIVE_SHARE;
                share *= 1.0 - ALIVE_SHARE;
            }
        }
        if self.done { 1.0 } else { done }
    }

    /// Makes or undoes one decision. Gives the apgcode of a still life that this completes, if it is new.
    fn step(&mut self) -> Option<String> {
        if self.done {
            return None;
        }
        match self.next() {
            Next::Try(place) => {
                self.set(place, State::Alive);
                self.decisions.push(place);
            }
            Next::Complete => {
                let apgcode = self.strict_apgcode();
                self.backtrack();
                return apgcode.filter(|apgcode| self.seen.insert(apgcode.clone()));
            }
            Next::DeadEnd => self.backtrack(),
        }
        None
    }

    /// Picks the place that leaves the fewest choices, unless there are too few cells left to make every place stable.
    fn next(&mut self) -> Next {
        let mut tightest = None::<(u8, usize)>;
        let mut spare = self.cells - self.live.len();
        self.far_apart.clear();
        for &cell in self.live.iter().rev() {
            for index in block(cell) {
                let place = self.field[index];
                let needed = place.cells_needed();
                if needed == 0 {
                    continue;
                }
                let choices = place.undecided_neighbours + u8::from(place.state == State::Undecided);
                let is_alone = self.far_apart.iter().all(|&other| is_out_of_range(index, other));
                if choices < needed || is_alone && usize::from(needed) > spare {
                    return Next::DeadEnd;
                }
                if is_alone {
                    spare -= usize::from(needed);
                    self.far_apart.push(index);
                }
                if tightest.is_none_or(|(fewest, _)| choices - needed < fewest) {
                    tightest = Some((choices - needed, index));
                }
            }
        }
        let undecided = |index: &usize| self.field[*index].state == State::Undecided;
        let place = match tightest {
            Some((_, index)) => block(index).into_iter().find(undecided),
            None if self.live.len() == self.cells => return Next::Complete,
            None => self.live.iter().flat_map(|&cell| within_range(cell)).find(undecided),
        };
        place.map_or(Next::DeadEnd, Next::Try)
    }

    /// Undoes decisions up to the last cell tried alive, and tries that dead.
    fn backtrack(&mut self) {
        while let Some(&place) = self.decisions.last() {
            if self.field[place].state == State::Alive {
                return self.set(place, State::Dead);
            }
            self.set(place, State::Undecided);
            self.decisions.pop();
        }
        self.done = true;
    }

    /// Gives a place a new state. Live cells must be unset in the reverse of the order in which they were set.
    fn set(&mut self, index: usize, state: State) {
        let old = std::mem::replace(&mut self.field[index].state, state);
        let change = |counted: State| i8::from(state == counted) - i8::from(old == counted);
        for &neighbour in &block(index)[1..] {
            let place = &mut self.field[neighbour];
            place.live_neighbours = place.live_neighbours.wrapping_add_signed(change(State::Alive));
            place.undecided_neighbours = place.undecided_neighbours.wrapping_add_signed(change(State::Undecided));
        }
        if state == State::Alive {
            self.live.push(index);
        } else if old == State::Alive {
            self.live.pop();
        }
    }

    /// The apgcode of the stable pattern on the field, if it is strict: it has no parts that are stable apart.
    fn strict_apgcode(&self) -> Option<String> {
        let mut cells: Vec<Cell> =
            self.live.iter().map(|i| Cell::new((i % WIDTH) as i64, (i / WIDTH) as i64)).collect();
        cells.sort_unstable();
        let parts = Job::new(|context| async move { split(&[cells], &Rule::LIFE, &context).await }).finish();
        let [whole] = &parts[..] else { return None };
        Some(apgcode::of_still_life(whole, &self.symmetries))
    }
}

/// A place, then its eight neighbours.
fn block(index: usize) -> [usize; 9] {
    let (above, below) = (index - WIDTH, index + WIDTH);
    [index, above, index - 1, index + 1, below, above - 1, above + 1, below - 1, below + 1]
}

fn is_out_of_range(a: usize, b: usize) -> bool {
    (a % WIDTH).abs_diff(b % WIDTH).max((a / WIDTH).abs_diff(b / WIDTH)) > RANGE as usize
}

fn within_range(index: usize) -> impl Iterator<Item = usize> {
    const SPAN: usize = 2 * RANGE as usize + 1;
    let corner = index - RANGE as usize * (WIDTH + 1);
    (0..SPAN).flat_map(move |row| (0..SPAN).map(move |column| corner + row * WIDTH + column))
}
