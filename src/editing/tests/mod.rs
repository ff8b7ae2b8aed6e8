//! Tests of editing, with the few helpers that they share.

mod board;
mod model;
mod tools;

use std::collections::BTreeSet;

use super::{Board, Edit};
use crate::formats::Pattern;
use crate::life::{Budget, Cell, Options, Snapshot};

type Cells = BTreeSet<Cell>;

const R_PENTOMINO: &[&str] = &[".oo", "oo.", ".o."];
const GLIDER: &[&str] = &[".o.", "..o", "ooo"];

/// The cells marked `o`, with the first character at the origin.
fn drawn(rows: &[&str]) -> Snapshot {
    let row = |(y, text): (usize, &&str)| -> Vec<Cell> {
        text.match_indices('o').map(|(x, _)| Cell::new(x as i64, y as i64)).collect()
    };
    rows.iter().enumerate().flat_map(row).collect()
}

fn board_of(cells: Snapshot) -> Board {
    Board::new(Pattern { cells, ..Pattern::default() }, Options::default()).unwrap()
}

fn cells_of(board: &Board) -> Cells {
    board.universe().snapshot().cells().collect()
}

fn run_to(board: &mut Board, generation: u64) {
    assert!(board.go_to(generation, Budget::UNLIMITED).unwrap());
}

fn dot(x: i64, y: i64, continues: bool) -> Edit {
    Edit::Paint { cells: vec![Cell::new(x, y)], alive: true, continues }
}
