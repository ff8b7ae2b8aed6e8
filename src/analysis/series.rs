//! Population, births and deaths, generation by generation, and their table as CSV.

use std::fmt::Write;

use crate::editing::Timeline;
use crate::formats::Pattern;
use crate::life::{Blend, Budget, Limit, Options, Rule, Snapshot, Universe};

/// One generation. Births and deaths are those that led to it, so the first record has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record {
    pub generation: u64,
    pub population: u128,
    pub births: u128,
    pub deaths: u128,
}

/// The records of one start under one rule, as far as they have been worked out.
pub struct Series {
    universe: Universe,
    board: Snapshot,
    records: Vec<Record>,
}

impl Series {
    pub fn new(start: &Pattern) -> Result<Self, Limit> {
        // Single steps give HashLife nothing to gain.
        let universe = start.universe(Options::stepwise())?;
        let generation = start.generation;
        let records = vec![Record { generation, population: universe.population(), births: 0, deaths: 0 }];
        Ok(Self { board: universe.snapshot(), universe, records })
    }

    /// One record a generation, from the start; never none.
    pub fn records(&self) -> &[Record] {
        &self.records
    }

    /// The newest record.
    pub fn last(&self) -> Record {
        self.records[self.records.len() - 1]
    }

    /// Works on the next record, and says whether the budget was enough to add it. Once the generation is reached,
    /// the edits that `timeline` has there are made; the cells that they change count as neither births nor deaths.
    pub fn step(&mut self, budget: Budget, timeline: Option<&Timeline>) -> Result<bool, Limit> {
        let last = self.last();
        let generation = last.generation + 1;
        if !self.universe.advance(generation, budget)? {
            return Ok(false);
        }
        let board = self.universe.snapshot();
        let births = board.blended(&self.board, Blend::Erase).population();
        let deaths = last.population + births - board.population();
        self.board = board;
        if let Some(timeline) = timeline.filter(|timeline| timeline.marks().any(|mark| mark == generation)) {
            timeline.replay_edits(&mut self.universe)?;
            self.board = self.universe.snapshot();
        }
        self.records.push(Record { generation, population: self.board.population(), births, deaths });
        Ok(true)
    }
}

/// A table with one row for each rule and generation.
pub fn write_csv<'a>(runs: impl IntoIterator<Item = (Rule, &'a [Record])>) -> String {
    let mut table = "rule,generation,population,births,deaths\n".to_owned();
    for (rule, records) in runs {
        let rule = rule.to_string();
        for Record { generation, population, births, deaths } in records {
            // Writing to a string cannot fail.
            let _ = writeln!(table, "{rule},{generation},{population},{births},{deaths}");
        }
    }
    table
}
