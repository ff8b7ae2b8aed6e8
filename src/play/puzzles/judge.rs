//! Runs an attempt in a universe of its own and judges it, so that the outcome does not depend on how the player
//! watches: at any speed, a step at a time, or by jumping ahead.

use std::collections::VecDeque;

use super::{Goal, Puzzle};
use crate::analysis::{Census, Limits, Unsettled, census, shift_between};
use crate::catalog;
use crate::count::{counted, grouped};
use crate::formats::Pattern;
use crate::job::{Job, JobContext};
use crate::life::{Blend, Budget, Limit, Options, Orientation, Snapshot};

/// The most phases of a wanted pattern that are compared with the board.
const MOST_PHASES: u64 = 256;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// The generation at which the goal is decided.
    pub generation: u64,
    /// What went wrong, in a sentence; `None` for a win.
    pub failure: Option<String>,
}

impl Outcome {
    pub fn is_win(&self) -> bool {
        self.failure.is_none()
    }

    fn new(generation: u64, result: Result<(), String>) -> Self {
        Self { generation, failure: result.err() }
    }
}

/// A job that runs the puzzle with `start` as its generation 0. [`Puzzle::cost`] says whether that start is fair.
pub fn judge(puzzle: &Puzzle, start: Snapshot, options: Options) -> Job<Result<Outcome, Limit>> {
    let (goal, marked) = (puzzle.goal, puzzle.marked.clone());
    let attempt = Pattern { cells: start, ..puzzle.start.clone() };
    Job::new(move |context| async move {
        match goal {
            Goal::Outlive { generations } => judge_lifespan(&attempt, generations, &context).await,
            _ => judge_each_generation(&attempt, goal, marked, options, &context).await,
        }
    })
}

/// The attempt wins if it has not settled after `generations`.
async fn judge_lifespan(attempt: &Pattern, generations: u64, context: &JobContext) -> Result<Outcome, Limit> {
    // Settling is seen only some time after it happens.
    let mut census = census(attempt, Limits { generations: 2 * generations + 2000, ..Limits::default() });
    match context.in_slices(|budget| census.advance(budget)).await {
        Err(Unsettled::Limit(limit)) => Err(limit),
        Ok(Census { generation, population, .. }) if generation <= generations => {
            let ending = if population == 0 { "died out" } else { "settled" };
            Ok(Outcome::new(generation, Err(format!("It {ending} at generation {}.", grouped(generation.into())))))
        }
        _ => Ok(Outcome::new(generations, Ok(()))),
    }
}

async fn judge_each_generation(
    attempt: &Pattern,
    goal: Goal,
    marked: Snapshot,
    options: Options,
    context: &JobContext,
) -> Result<Outcome, Limit> {
    let wanted = if let Goal::Become { id, .. } = goal { shapes_of(id, options)? } else { Vec::new() };
    let first = attempt.cells.clone();
    let mut check = GoalCheck { goal, marked, wanted, recent: VecDeque::from([first.clone()]), first };
    let mut universe = attempt.universe(options)?;
    loop {
        let generation = universe.generation() + 1;
        context.run(&mut universe, generation).await?;
        context.set_share(generation as f32 / goal.deadline() as f32);
        let board = universe.snapshot();
        if let Some(result) = check.result_at(generation, &board) {
            return Ok(Outcome::new(generation, result));
        }
        check.recent.push_front(board);
        check.recent.truncate(2);
    }
}

/// A goal, and the boards that each generation is compared with.
struct GoalCheck {
    goal: Goal,
    marked: Snapshot,
    /// The shapes that a [`Goal::Become`] accepts.
    wanted: Vec<Snapshot>,
    first: Snapshot,
    /// The last two generations.
    recent: VecDeque<Snapshot>,
}

impl GoalCheck {
    /// A win or the reason for a loss, if this generation decides the goal. The goal's deadline always does.
    fn result_at(&self, generation: u64, board: &Snapshot) -> Option<Result<(), String>> {
        let is_last = generation >= self.goal.deadline();
        let marked = |cells: &Snapshot| cells.blended(&cells.blended(&self.marked, Blend::Erase), Blend::Erase);
        let at_the_end =
            |is_met: bool, failure: &str| is_last.then(|| if is_met { Ok(()) } else { Err(failure.into()) });
        let in_time = |is_met: bool, failure: &str| {
            // A board that is empty, still or of period 2 has lost, and need not wait for the deadline.
            let is_stuck = board.is_empty() || self.recent.contains(board);
            let failure = if board.is_empty() { "Every cell died." } else { failure };
            if is_met { Some(Ok(())) } else { (is_last || is_stuck).then(|| Err(failure.into())) }
        };
        match self.goal {
            Goal::Still | Goal::Oscillator { .. } if self.first.is_empty() => Some(Err("The board is empty.".into())),
            Goal::Still => in_time(*board == self.first, "It changed."),
            Goal::Oscillator { .. } if *board == self.first && !is_last => {
                Some(Err(format!("It came back too soon, after {}.", counted(generation.into(), "generation"))))
            }
            Goal::Oscillator { .. } => in_time(*board == self.first, "It did not come back to its first shape."),
            Goal::Spaceship { .. } => {
                let has_moved = shift_between(&self.first, board).is_some_and(|shift| shift != (0, 0));
                in_time(has_moved, "It did not fly in one piece.")
            }
            Goal::Empty { .. } => {
                in_time(board.is_empty(), &format!("That left {}.", counted(board.population(), "cell")))
            }
            Goal::Hit { .. } => {
                in_time(!marked(board).blended(&self.first, Blend::Erase).is_empty(), "Nothing reached the target.")
            }
            Goal::Keep { .. } if marked(board) != marked(&self.first) => Some(Err("The marked cells were hit.".into())),
            Goal::Keep { .. } => (is_last || self.recent.contains(board)).then_some(Ok(())),
            Goal::Outlive { .. } => unreachable!("a census judges it"),
            Goal::Fill { .. } => at_the_end(marked(board) == self.marked, "What is marked is not alive."),
            Goal::Clear { .. } => at_the_end(marked(board).is_empty(), "What is marked is still alive."),
            Goal::Reach { population, .. } => {
                in_time(board.population() >= population.into(), "It never grew that large.")
            }
            Goal::Become { .. } => {
                let is_wanted = self.wanted.iter().any(|wanted| shift_between(wanted, board).is_some());
                in_time(is_wanted, "It became something else.")
            }
        }
    }
}

/// A built-in pattern in each orientation and, if it repeats, in each phase.
fn shapes_of(id: &str, options: Options) -> Result<Vec<Snapshot>, Limit> {
    let Some(entry) = catalog::find(id) else { return Ok(Vec::new()) };
    let repeats = matches!(entry.claim, catalog::Claim::Oscillator { .. } | catalog::Claim::Spaceship(_));
    let (mut universe, mut shapes) = (entry.pattern().universe(options)?, Vec::new());
    for generation in 0..if repeats { entry.claim.span().min(MOST_PHASES) } else { 1 } {
        universe.advance(generation, Budget::UNLIMITED)?;
        shapes.extend(Orientation::ALL.map(|orientation| universe.snapshot().oriented(orientation)));
    }
    Ok(shapes)
}
