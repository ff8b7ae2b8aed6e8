//! Finds a grid of two symbols among lines or in an array, and decides whether it is a board.

use std::ops::Range;

use super::arrays::Table;
use super::layout::{Layout, Role};
use super::split::Split;
use super::symbols::{self, BLANK, Symbols, Weight, weight};
use super::{Board, Candidate, Context, Row, Surroundings, drawing, grid_cells};
use crate::formats::ReadError;

/// The first grid that the lines hold.
pub(super) fn in_lines(rows: &[Row], context: Context) -> Option<Candidate> {
    let layout = Layout::best(rows, &Split::ALL)?;
    let blocks = layout.blocks();
    let others = rows.iter().zip(&layout.roles).filter(|(_, role)| **role == Role::Other);
    let surroundings =
        Surroundings::of(others.map(|(row, _)| row.text), blocks.iter().filter(|block| block.len() > 1).count());
    let is_board = |block: &&Range<usize>| layout.is_plausible((*block).clone(), surroundings, false);
    let is_ornament = |block: &&Range<usize>| blocks.len() > 1 && layout.is_ornament((*block).clone());
    let fault = |block: &Range<usize>| layout.check_neighbours(block.clone(), &blocks).err();
    let Some(block) = blocks.iter().filter(|block| !is_ornament(block)).find(is_board) else {
        // Slips may have left no piece large enough to be a board.
        let block = blocks.first().filter(|_| surroundings <= Surroundings::Caption && layout.count() > 1)?;
        let fault = fault(block).filter(|_| symbols::is_usual(layout.notation.symbols.heavy))?;
        return Some(layout.candidate(block.clone(), surroundings, Err(fault)));
    };
    let sizes = rows[..block.start].iter().filter_map(|row| drawing::size_numbers(row.text)).flatten().collect();
    let grid = grid_cells::Grid { rows: &rows[block.clone()], notation: layout.notation, sizes, is_array: false };
    let mut candidate =
        layout.candidate(block.clone(), surroundings, fault(block).map_or_else(|| grid.boards(context), Err));
    candidate.has_second_board =
        blocks.iter().filter(|other| other.start > block.start).any(|other| !is_ornament(&other));
    Some(candidate)
}

/// The grid that an array holds, if all its rows, or all but a few with slips, are rows of one.
pub(super) fn in_table(table: &Table, context: Context) -> Option<Candidate> {
    let splits: &[Split] = if table.has_strings { &Split::ALL } else { &[Split::Fields(','), Split::Words] };
    let layout = Layout::best(&table.rows, splits)?;
    let block = 0..table.rows.len();
    let sizes = if table.rows.len() == 1 { grid_cells::sizes_beside(table) } else { Vec::new() };
    let grid = grid_cells::Grid { rows: &table.rows, notation: layout.notation, sizes, is_array: true };
    let is_plausible = match table.rows.len() {
        1 => table.surroundings == Surroundings::Nothing && !table.has_strings || !grid.foldings().is_empty(),
        _ => layout.is_plausible(block.clone(), table.surroundings, true),
    };
    if !is_plausible || layout.count() * 2 <= block.len() {
        return None;
    }
    let boards = match layout.roles.iter().position(|role| *role == Role::Other) {
        Some(index) => Err(layout.third_symbol(index)),
        None => grid.boards(context),
    };
    if table.surroundings > Surroundings::Nothing
        && boards.as_ref().is_ok_and(|boards| grid_cells::is_common_matrix(&boards[0]))
    {
        return None;
    }
    Some(Candidate { lines: table.lines(), ..layout.candidate(block, table.surroundings, boards) })
}

impl Layout<'_> {
    /// Whether the block looks enough like a board to be taken for one, in these surroundings.
    fn is_plausible(&self, block: Range<usize>, surroundings: Surroundings, is_array: bool) -> bool {
        let Symbols { light, heavy } = self.notation.symbols;
        let (roles, widths) = (&self.roles[block.clone()], self.widths(block.clone()));
        let (height, width) = (widths.clone().count(), widths.clone().max().unwrap_or(0));
        let is_rectangle = widths.clone().all(|each| each == width);
        let has_heavy = roles.iter().any(|role| matches!(role, Role::Cells { has_heavy: true, .. }));
        let has_life = has_heavy && weight(heavy) > Weight::Dot && (light != BLANK || heavy != "0" || !is_rectangle);
        let is_mixed = roles.iter().any(|role| matches!(role, Role::Cells { has_light: true, has_heavy: true, .. }));
        let is_usual = symbols::is_usual(heavy) || weight(light) == Weight::Dot && !heavy.contains(char::is_numeric);
        let is_at_least = |side| height >= side && width >= side;
        let is_last = || self.rows[block.end..].iter().all(|row| row.text.trim().is_empty());
        let is_plain_row = || {
            let has_plain_dead = weight(light) <= Weight::Dot || light == "0";
            has_plain_dead && (symbols::is_plaintext_live(heavy) || is_mixed && light != BLANK && width > 2)
        };

        let suits_code =
            has_life && is_at_least(3) && is_mixed && if light == BLANK { is_array && is_usual } else { is_rectangle };
        let suits_prose = has_life
            && is_usual
            && is_at_least(2)
            && (is_mixed || !is_rectangle || light != BLANK || !is_array && heavy != "#");
        let suits_caption = has_life && is_usual && (height > 1 || is_plain_row() && is_last())
            || !has_life && is_at_least(3) && is_rectangle;
        let suits_nothing = is_at_least(2) || symbols::is_usual(heavy) && (heavy != "#" || width > 1) || !has_life;
        let levels = [suits_nothing, suits_caption, suits_prose, suits_code];
        levels[surroundings as usize..].contains(&true)
    }

    fn candidate(
        &self,
        block: Range<usize>,
        surroundings: Surroundings,
        boards: Result<Vec<Board>, ReadError>,
    ) -> Candidate {
        let lines = self.rows[block.start].line..=self.rows[block.end - 1].line;
        Candidate { rows: self.count(), lines, surroundings, has_second_board: false, boards, other: None }
    }
}
