//! One puzzle, what it lets a player change, and how a win is scored.

use super::Goal;
use crate::count::counted;
use crate::formats::Pattern;
use crate::life::{Blend, Cell, Rect, Snapshot};

#[derive(Clone, Debug, PartialEq)]
pub struct Puzzle {
    /// What its score is saved under.
    pub id: String,
    pub title: String,
    /// What a lesson teaches before it asks.
    pub intro: Option<String>,
    pub task: String,
    /// Each gives more away than the one before.
    pub hints: Vec<String>,
    /// Shown after a win.
    pub afterword: Option<String>,
    /// The most cells that may be changed.
    pub budget: u32,
    pub goal: Goal,
    /// The board before the player touches it.
    pub start: Pattern,
    /// The cells that may be changed.
    pub paintable: Snapshot,
    /// The cells that the goal speaks of.
    pub marked: Snapshot,
    /// Changes that win; empty if the file gives none.
    pub solution: Snapshot,
    /// The part of the plane that the file draws.
    pub area: Rect,
}

/// Why a board is not allowed as an attempt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("you can change only the orange squares")]
    OutsideArea,
    #[error("you can change at most {}; click on one of yours to take it back", counted(u128::from(*.0), "cell"))]
    OverBudget(u32),
}

impl Puzzle {
    pub const MOST_STARS: u8 = 3;

    /// The cells in which `board` differs from the start.
    pub fn changes(&self, board: &Snapshot) -> Snapshot {
        board.blended(&self.start.cells, Blend::Xor)
    }

    /// How many changes it takes to get `board`, if they are all allowed.
    pub fn cost(&self, board: &Snapshot) -> Result<u32, Refusal> {
        let changes = self.changes(board);
        if !changes.blended(&self.paintable, Blend::Erase).is_empty() {
            return Err(Refusal::OutsideArea);
        }
        u32::try_from(changes.population())
            .ok()
            .filter(|&cost| cost <= self.budget)
            .ok_or(Refusal::OverBudget(self.budget))
    }

    /// The part of a stroke on `board` that keeps to the area and the budget. It is an error only if no cell does.
    pub fn trim(&self, board: &Snapshot, stroke: Vec<Cell>, alive: bool) -> Result<Vec<Cell>, Refusal> {
        let (mut board, mut kept, mut refusal) = (board.clone(), Vec::new(), None);
        for cell in stroke {
            if !self.paintable.get(cell) {
                refusal = refusal.or(Some(Refusal::OutsideArea));
                continue;
            }
            let after = board.blended(&Snapshot::from_iter([cell]), if alive { Blend::Or } else { Blend::Erase });
            match self.cost(&after) {
                Ok(_) => {
                    board = after;
                    kept.push(cell);
                }
                Err(why) => refusal = Some(why),
            }
        }
        refusal.filter(|_| kept.is_empty()).map_or(Ok(kept), Err)
    }

    /// The start with the stored solution made.
    #[cfg(test)]
    pub(super) fn solved(&self) -> Snapshot {
        self.changes(&self.solution)
    }

    /// The number of changes that earns every star: that of the stored solution, or else the budget.
    pub fn par(&self) -> u32 {
        if self.solution.is_empty() { self.budget } else { self.solution.population() as u32 }
    }

    /// Three for par or better, two for no more than halfway from there to the budget, and one for any other win.
    pub fn stars(&self, cost: u32) -> u8 {
        1 + u8::from(cost <= self.par().midpoint(self.budget)) + u8::from(cost <= self.par())
    }
}
