//! One pattern's run through the lab: its boards as text, and the verdict so far.

use std::io::{self, Write};

use crate::analysis::{RepeatSearch, Verdict};
use crate::formats::{Pattern, transcript};
use crate::life::{Budget, Limit, Options, Rule, Universe};

const RULES: &str = "Conway's Game of Life. Each cell has eight neighbours, and all cells change at once.
  A live cell with two or three live neighbours lives on; any other dies.
  A dead cell with exactly three live neighbours comes to life.";

/// Why a run could not go on.
#[derive(Debug, thiserror::Error)]
pub enum LabError {
    #[error("{0}")]
    Limit(#[from] Limit),
    #[error("{0}")]
    Output(#[from] io::Error),
}

/// States the rule and the world, as a transcript begins.
pub fn write_introduction(pattern: &Pattern, out: &mut impl Write) -> io::Result<()> {
    if pattern.rule == Rule::LIFE {
        writeln!(out, "{RULES}")?;
    } else {
        writeln!(out, "{}", transcript::rule_line(pattern.rule))?;
    }
    writeln!(out, "{}", transcript::world_line(pattern.topology.area()))
}

/// A pattern in one of the lab's worlds, some steps after its start.
pub struct LabRun {
    start: Pattern,
    universe: Universe,
    /// The verdict of a search that went at least as far as the present generation.
    ahead: Verdict,
}

impl LabRun {
    pub fn new(start: Pattern) -> Result<Self, Limit> {
        let universe = start.universe(Options::stepwise())?;
        let ahead = RepeatSearch::new(&start, 0, universe.options())?.job().finish()?;
        Ok(Self { start, universe, ahead })
    }

    pub fn generation(&self) -> u64 {
        self.universe.generation()
    }

    fn steps(&self) -> u64 {
        self.generation() - self.start.generation
    }

    pub fn step(&mut self) -> Result<(), Limit> {
        self.universe.advance(self.generation() + 1, Budget::UNLIMITED)?;
        // Each search goes twice as far as the last, so their total cost is in proportion to the steps.
        if matches!(self.ahead, Verdict::NotStable { steps } if steps < self.steps()) {
            self.ahead = RepeatSearch::new(&self.start, self.steps() * 2, self.universe.options())?.job().finish()?;
        }
        Ok(())
    }

    /// Whether any board so far is the same as an earlier one.
    fn has_repeated(&self) -> bool {
        self.ahead.first_repeat().is_some_and(|first| first <= self.generation())
    }

    /// What the boards so far show.
    pub fn verdict(&self) -> Verdict {
        let is_decided = self.has_repeated() || self.universe.population() == 0;
        if is_decided { self.ahead } else { Verdict::NotStable { steps: self.steps() } }
    }

    /// Writes the present board, after an empty line.
    pub fn write_board(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out)?;
        transcript::write_board(&self.universe.snapshot(), self.generation(), self.start.topology.area(), out)
    }

    /// Writes boards until one repeats an earlier one or `steps` are done, then the verdict.
    pub fn run(&mut self, steps: u64, out: &mut impl Write) -> Result<Verdict, LabError> {
        self.write_board(out)?;
        while self.steps() < steps && !self.has_repeated() {
            self.step()?;
            self.write_board(out)?;
        }
        writeln!(out, "{}", self.verdict())?;
        Ok(self.verdict())
    }
}
