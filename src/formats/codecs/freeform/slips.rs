//! Tells a row with a mistake in it from a title or a border, so that no row of a grid is dropped in silence.

use std::ops::Range;

use super::layout::{Layout, Notation, Role};
use super::split::Split;
use super::symbols::{self, BLANK};
use super::{Row, drawing};
use crate::formats::ReadError;
use crate::formats::error::quoted;
use crate::formats::reading::lines::is_comment;

impl Layout<'_> {
    /// Fails if the line just above or below the block is a row with a slip in it. To pass over that line would give
    /// another pattern.
    pub fn check_neighbours(&self, block: Range<usize>, blocks: &[Range<usize>]) -> Result<(), ReadError> {
        let width = self.widths(block.clone()).max().unwrap_or(0);
        let height = self.widths(block.clone()).count();
        let mut neighbours = block.start.checked_sub(1).into_iter().chain([block.end]);
        let is_slip = |&index: &usize| {
            self.roles.get(index) == Some(&Role::Other) && self.is_slip(self.rows[index].text.trim(), width, height)
        };
        if let Some(index) = neighbours.find(is_slip) {
            return Err(self.third_symbol(index));
        }
        // One word between two stretches of rows is more likely a slip than the title of a second board.
        let between = |other: &Range<usize>| match other {
            _ if other.len() == block.len() && height > 1 || self.is_ornament(other.clone()) => None,
            _ if other.start == block.end + 1 => Some(self.rows[block.end]),
            _ => (other.end + 1 == block.start).then(|| self.rows[other.end]),
        };
        match blocks.iter().find_map(between) {
            Some(row) if !is_comment(row.text.trim()) && row.text.trim().chars().all(char::is_alphabetic) => {
                Err(ReadError::at(row.line, format!("{} is not a row of the grid", quoted(row.text.trim()))))
            }
            _ => Ok(()),
        }
    }

    /// Whether a line beside a grid of this size is meant as a row, and not as a title, a size or a border.
    fn is_slip(&self, line: &str, width: usize, height: usize) -> bool {
        let Notation { split, symbols } = self.notation;
        let is_symbol = |cell: &str| cell != BLANK && symbols.find(cell).is_some();
        // A spreadsheet's `#N/A` looks like a comment, but the rest of its row does not.
        if split != Split::Characters
            && width > 2
            && split.cells(line).count() == width
            && split.cells(line).filter(|cell| !is_symbol(cell)).count() == 1
            && line.contains(char::is_alphabetic)
        {
            return true;
        }
        let is_size = drawing::size_numbers(line).is_some_and(|numbers| {
            numbers.len() < 3 || width != 3 || numbers.contains(&(height as u64)) && numbers.contains(&3)
        });
        let is_count = line.trim_end_matches(':').parse::<u64>().is_ok()
            && (line.ends_with(':') || line.len() != width && width > 1);
        let is_uniform = !line.contains(char::is_alphanumeric) && line.chars().all(|c| c == ' ' || line.starts_with(c));
        let mut marked = line.strip_prefix(['#', '!']).unwrap_or_default().chars();
        let is_tag = marked.next().is_some_and(|c| c.is_alphabetic() || c == ' ') && marked.any(char::is_alphanumeric)
            || line == "#N";
        let is_fence = line.trim_matches(['"', '\'', '`', ';', ')', ' ']).is_empty();
        if is_size
            || is_count
            || is_uniform
            || is_tag
            || is_fence
            || drawing::is_rule(line)
            || drawing::is_column_header(line)
        {
            return false;
        }
        let cells: Vec<&str> = split.cells(line).filter(|&cell| cell != BLANK).collect();
        let symbol_count = cells.iter().filter(|cell| is_symbol(cell)).count();
        let is_word = |word: &str| {
            word.len() >= 3 && word.split_inclusive(|_| true).filter(|letter| !is_symbol(letter)).count() >= 2
        };
        if !line.split(|c: char| !c.is_alphabetic()).any(is_word) {
            let is_label = line.contains(char::is_alphabetic)
                && (symbol_count == 0 || line.contains([' ', ':']) && symbol_count * 2 <= cells.len());
            return !is_label;
        }
        // A row may share its line with a label or a remark, as in `start: .O.`
        let pieces = || line.split([' ', '"', '\'', '`', ':', '=']).filter(|piece| !piece.is_empty());
        let is_number = |piece: &str| piece.len() <= 3 && !piece.starts_with('0') && piece.parse::<u32>().is_ok();
        let is_row =
            |piece: &str| piece.chars().count() == width && split.cells(piece).all(is_symbol) && !is_number(piece);
        match split {
            Split::Characters => width > 1 && pieces().any(is_row) && pieces().next() != pieces().next_back(),
            _ => (symbol_count > 1 || symbols.heavy.len() > 3) && symbol_count + 1 >= width,
        }
    }

    /// The error for a row that has something other than the two symbols.
    pub fn third_symbol(&self, index: usize) -> ReadError {
        let (Row { line, text }, Notation { split, symbols }) = (self.rows[index], self.notation);
        let (light, heavy) = (symbols::shown(symbols.light), symbols::shown(symbols.heavy));
        let cause = match split.trimmed(text).find(|cell| symbols.find(cell).is_none()) {
            Some(BLANK) if split != Split::Characters => {
                format!("a cell is empty, where the others are {light} or {heavy}")
            }
            Some(BLANK) if symbols.light == "." => "this grid has both dots and spaces for dead cells; use dots".into(),
            Some(cell) => {
                let cell = quoted(if cell == BLANK { " " } else { cell }).replace('"', "'");
                format!("{cell} is a third symbol in a grid of {light} and {heavy}")
            }
            None => format!("{} is not a row of the grid", quoted(text.trim())),
        };
        ReadError::at(line, cause)
    }
}
