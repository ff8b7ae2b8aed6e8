//! Turns the rows of a grid into cells, once for each way in which they can be meant.
//!
//! Four things may be open: which symbol is alive, what a blank line is, how wide a cell is drawn, and where the rows
//! of a flat array end.

use super::arrays::Table;
use super::layout::Notation;
use super::split::Split;
use super::symbols::{self, BLANK, Weight, weight};
use super::{Board, Context, Row};
use crate::count::counted;
use crate::formats::reading::metadata::SECOND_PATTERN;
use crate::formats::{Choices, Format, ReadError};
use crate::life::{Cell, Limit, Rect, SnapshotBuilder};

pub(super) struct Grid<'a> {
    /// Rows of cells, with any blank lines between them.
    pub rows: &'a [Row<'a>],
    pub notation: Notation<'a>,
    /// The numbers that the text gives as its size, with the width first if it says which that is.
    pub sizes: Vec<u64>,
    pub is_array: bool,
}

/// What the blank lines between rows are.
#[derive(Clone, Copy, PartialEq, Eq)]
enum BlankLines {
    EmptyRows,
    Spacing,
    BetweenBoards,
}

impl<'a> Grid<'a> {
    pub fn boards(&self, context: Context) -> Result<Vec<Board>, ReadError> {
        let mut boards = Vec::new();
        for live in self.live_symbols(context.choices)? {
            for blank_lines in self.meanings_of_blank_lines(context) {
                let board = self.board(live, blank_lines, context)?;
                boards.extend(match self.rows {
                    [_] => self.folded(board, context)?,
                    _ => self.narrowed(board, live, context)?,
                });
            }
        }
        Ok(boards)
    }

    fn cells(&self, row: &Row<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
        self.notation.split.trimmed(row.text)
    }

    fn width(&self, row: &Row<'a>) -> usize {
        self.cells(row).count()
    }

    fn filled_rows(&self) -> impl Iterator<Item = &Row<'a>> + Clone {
        self.rows.iter().filter(|row| self.cells(row).next().is_some())
    }

    fn indent(&self, row: &Row) -> usize {
        self.notation.split.cells(row.text).take_while(|&cell| cell == BLANK).count()
    }

    /// The symbols that may be the live one. `None` stands for a grid whose only symbol is a dead one.
    fn live_symbols(&self, choices: &Choices) -> Result<Vec<Option<&'a str>>, ReadError> {
        let symbols @ symbols::Symbols { light, heavy } = self.notation.symbols;
        if let Some(chosen) = &choices.alive {
            let found = symbols.find(chosen.trim()).filter(|&symbol| symbol != BLANK);
            let among = if light == BLANK { symbols::shown(heavy) } else { format!("`{light}` and `{heavy}`") };
            let fault = || {
                ReadError::new(format!(
                    "`{}` was given as alive, but this grid is drawn in {among}",
                    chosen.escape_debug()
                ))
            };
            return Ok(vec![Some(found.ok_or_else(fault)?)]);
        }
        let shape = |row: &Row<'a>| (self.indent(row), self.width(row));
        let first_shape = self.filled_rows().next().map(shape);
        let has_blank_cells = || {
            self.filled_rows().any(|row| Some(shape(row)) != first_shape || self.cells(row).any(|cell| cell == BLANK))
        };
        Ok(match light {
            BLANK if weight(heavy) < Weight::Solid && !has_blank_cells() => vec![None],
            _ if weight(light) == weight(heavy) => vec![Some(heavy), Some(light)],
            _ => vec![Some(heavy)],
        })
    }

    /// Where spaces are the dead cells, a line of spaces is a row. A line with nothing at all is then a row too,
    /// unless all other rows are filled out with spaces to one length.
    fn is_blank_line(&self) -> impl Fn(&Row<'a>) -> bool {
        let mut lengths = self.rows.iter().map(|row| row.text.chars().count()).filter(|&length| length > 0);
        let first = lengths.next();
        let is_filled_out =
            lengths.all(|length| Some(length) == first) && self.rows.iter().any(|row| row.text.ends_with([' ', ',']));
        let has_blank_dead =
            self.notation.symbols.light == BLANK && weight(self.notation.symbols.heavy) == Weight::Solid;
        move |row| if has_blank_dead { is_filled_out && row.text.is_empty() } else { self.cells(row).next().is_none() }
    }

    fn meanings_of_blank_lines(&self, context: Context) -> Vec<BlankLines> {
        use BlankLines::{BetweenBoards, EmptyRows, Spacing};
        let parts: Vec<&[Row]> = self.rows.split(self.is_blank_line()).filter(|part| !part.is_empty()).collect();
        let Notation { split, symbols } = self.notation;
        let height =
            parts.first().map(|first| first.len()).filter(|&height| parts.iter().all(|part| part.len() == height));
        if parts.len() < 2 {
            return vec![EmptyRows];
        } else if symbols.light == BLANK {
            return vec![match height {
                Some(1) if parts.len() > 2 => Spacing,
                Some(2..) => BetweenBoards,
                _ => EmptyRows,
            }];
        }
        let is_drawn = split == Split::Characters && weight(symbols.light) == Weight::Dot;
        if is_drawn && context.text.filled_lines().any(|line| line.text.starts_with('!')) {
            return vec![EmptyRows];
        }
        let is_rectangle = |rows: &[Row<'a>]| rows.iter().all(|row| self.width(row) == self.width(&rows[0]));
        let has_one_width =
            parts.iter().all(|part| is_rectangle(part) && self.width(&part[0]) == self.width(&parts[0][0]));
        let likely = match height {
            _ if !parts.iter().all(|part| is_rectangle(part)) => {
                return vec![if is_drawn { EmptyRows } else { Spacing }];
            }
            Some(1) if has_one_width && parts.len() > 2 => Spacing,
            Some(3..) => BetweenBoards,
            _ if !has_one_width && parts.iter().all(|part| part.len() > 1) => BetweenBoards,
            _ if is_drawn && symbols.is_plaintext() => return vec![EmptyRows],
            Some(2) if !is_drawn => return vec![BetweenBoards, Spacing],
            _ => Spacing,
        };
        // A writer that draws one empty row in full does not leave another blank.
        let draws_empty_rows =
            self.filled_rows().any(|row| self.width(row) > 1 && self.cells(row).all(|cell| cell == symbols.light));
        let is_repeated = likely == BetweenBoards && parts.len() > 2 && has_one_width;
        if is_drawn && !draws_empty_rows && !is_repeated { vec![likely, EmptyRows] } else { vec![likely] }
    }

    fn board(&self, live: Option<&str>, blank_lines: BlankLines, context: Context) -> Result<Board, ReadError> {
        let Notation { split, symbols } = self.notation;
        let is_blank_line = self.is_blank_line();
        let rows = self.rows.iter().take_while(|row| blank_lines != BlankLines::BetweenBoards || !is_blank_line(row));
        let rows: Vec<&Row> = rows.filter(|row| blank_lines != BlankLines::Spacing || !is_blank_line(row)).collect();
        self.check_widths(&rows)?;
        let shared_indent = self.filled_rows().map(|row| self.indent(row)).min().unwrap_or(0);
        let (mut cells, mut width) = (SnapshotBuilder::new(context.max_memory), 0);
        for (row, y) in rows.iter().zip(0..) {
            let indent = if symbols.light == BLANK { shared_indent } else { self.indent(row) };
            if split == Split::Characters
                && symbols.light == BLANK
                && row.text.trim_end().chars().skip(indent).any(|c| c == '\t')
            {
                return Err(ReadError::at(
                    row.line,
                    "a tab stands among the spaces, and may be any number of dead cells",
                ));
            }
            for (cell, x) in split.cells(row.text).skip(indent).zip(0..) {
                width = width.max(x as u64 + 1);
                if symbols.find(cell) == live {
                    cells.run(Cell::new(x, y), 1).map_err(|limit| ReadError::at(row.line, limit))?;
                }
            }
        }
        let size = (width, rows.len() as u64);
        let is_plaintext = split == Split::Characters
            && !self.is_array
            && symbols::is_plaintext_live(symbols.heavy)
            && matches!(symbols.light, "." | BLANK);
        let decision = match live {
            Some(live) => format!("{} taken as alive", symbols::shown(live)),
            None => format!("{} taken as dead, so no cell is alive", symbols::shown(symbols.heavy)),
        };
        let is_mixed =
            || self.filled_rows().flat_map(|row| self.cells(row)).any(|cell| cell != "." && cell != symbols.heavy);
        let note = match symbols.is_plaintext() && is_mixed() {
            true => Some("every symbol but `.` taken as alive".into()),
            false => (!is_plaintext || live != Some(symbols.heavy)).then(|| decision.clone()),
        };
        let mut board = Board {
            cells: cells.finish(),
            size: Some(size),
            format: is_plaintext.then_some(Format::Cells),
            decisions: vec![decision],
            notes: note.into_iter().chain(self.size_warning(size)).collect(),
            choices: Choices { alive: live.map(String::from), ..context.choices.clone() },
        };
        match blank_lines {
            BlankLines::EmptyRows if rows.iter().any(|row| is_blank_line(row)) => {
                board.decisions.push("blank lines taken as empty rows".into())
            }
            BlankLines::EmptyRows => {}
            BlankLines::Spacing => board.decide("blank lines skipped"),
            BlankLines::BetweenBoards => {
                board.decisions.push("only the rows above the first blank line".into());
                board.notes.push(SECOND_PATTERN.into());
            }
        }
        Ok(board)
    }

    /// People leave the dots or spaces off the ends of drawn rows. Any other short row has lost a cell somewhere.
    fn check_widths(&self, rows: &[&Row<'a>]) -> Result<(), ReadError> {
        let light = self.notation.symbols.light;
        let may_be_short = match light {
            BLANK if self.notation.split == Split::Words => !matches!(self.notation.symbols.heavy, "0" | "1"),
            BLANK => self.notation.split == Split::Characters || self.notation.symbols.heavy != "0",
            _ => weight(light) == Weight::Dot && !matches!(self.notation.split, Split::Fields(_)),
        };
        let width = rows.first().map_or(0, |row| self.width(row));
        match rows.iter().find(|row| !may_be_short && ![0, width].contains(&self.width(row))) {
            Some(row) => Err(ReadError::at(
                row.line,
                format!("this row has {}, and the first has {width}", counted(self.width(row) as u128, "cell")),
            )),
            None => Ok(()),
        }
    }

    fn size_warning(&self, (width, height): (u64, u64)) -> Option<String> {
        let &[a, b] = &self.sizes[..] else { return None };
        let fits = [(a, b), (b, a)].contains(&(width, height))
            || a * b == width * height
            || self.notation.symbols.light == BLANK;
        (!fits).then(|| {
            format!(
                "the size is given as {a} by {b}, but the grid has {} of {}",
                counted(height.into(), "row"),
                counted(width.into(), "cell")
            )
        })
    }

    /// The widths at which a grid of one row can be cut into the rows that its size gives.
    pub fn foldings(&self) -> Vec<u64> {
        let length = self.rows.first().map_or(0, |row| self.width(row)) as u64;
        let is_side = |side: &u64| *side > 1 && *side < length && length.is_multiple_of(*side);
        match self.sizes[..] {
            [side] if side.checked_mul(side) == Some(length) || self.is_array && is_side(&side) => vec![side],
            [a, b] if a.checked_mul(b) == Some(length) && is_side(&a) => vec![a, b],
            _ => Vec::new(),
        }
    }

    /// The readings of a grid of one row, which may be a whole board with its rows run together.
    fn folded(&self, row: Board, context: Context) -> Result<Vec<Board>, ReadError> {
        let length = row.size.map_or(0, |size| size.0);
        let fold = |width: u64| {
            let place = |cell: Cell| Cell::new(cell.x % width as i64, cell.x / width as i64);
            row.rearranged(place, (width, length / width), &format!("cut into rows of {width}"), context)
        };
        let side = length.isqrt();
        match self.foldings() {
            widths if !widths.is_empty() => Ok(widths.into_iter().map(fold).collect::<Result<_, _>>()?),
            _ if side >= 3 && side * side == length && self.notation.symbols.light == "0" => {
                let decisions = [&row.decisions[..], &["one row".into()]].concat();
                Ok(vec![fold(side)?, Board { decisions, ..row }])
            }
            _ => Ok(vec![row]),
        }
    }

    /// The readings of a drawing whose cells may be two or three characters wide: `██`, or a mark and a space.
    fn narrowed(&self, board: Board, live: Option<&str>, context: Context) -> Result<Vec<Board>, ReadError> {
        let Notation { split, symbols } = self.notation;
        let (Some(bounds), Some((width, height))) = (board.cells.bounds(), board.size) else { return Ok(vec![board]) };
        if split != Split::Characters || symbols.is_plaintext() || symbols.light == "0" {
            return Ok(vec![board]);
        }
        let cells = &board.cells;
        let is_on_columns =
            |step: &i64| cells.runs().all(|(start, length)| length == 1 && (start.x - bounds.x) % step == 0);
        let spacing = [3, 2]
            .into_iter()
            .find(is_on_columns)
            .filter(|_| symbols.light == BLANK && bounds.width > 1 && cells.population() >= 3);
        let is_doubled = cells.runs().all(|(start, length)| start.x % 2 == 0 && length % 2 == 0) && width % 2 == 0;
        // Blocks have even widths too, but their rows also come in pairs.
        let is_above_its_twin = |cell: Cell| cells.get(cell.offset(0, 1)) != cells.get(cell.offset(0, -1));
        let is_doubled = is_doubled && cells.population() >= 6 && height >= 2 && !cells.cells().all(is_above_its_twin);
        let Some(step) = spacing.or(is_doubled.then_some(2)) else { return Ok(vec![board]) };
        let size = (width.div_ceil(step as u64), height);
        let narrow = board.rearranged(
            |cell| Cell::new(cell.x / step, cell.y),
            size,
            &format!("{step} characters to a cell"),
            context,
        )?;
        if is_doubled && live.is_some_and(|live| ["█", "▓", "▒"].contains(&live)) {
            return Ok(vec![narrow]);
        }
        let decisions = [&board.decisions[..], &["one character to a cell".into()]].concat();
        Ok(vec![narrow, Board { decisions, ..board }])
    }
}

impl Board {
    /// Records a decision that the user is told of.
    pub fn decide(&mut self, decision: &str) {
        self.decisions.push(decision.into());
        self.notes.push(decision.into());
    }

    fn rearranged(
        &self,
        place: impl Fn(Cell) -> Cell,
        size: (u64, u64),
        decision: &str,
        context: Context,
    ) -> Result<Self, Limit> {
        let mut cells = SnapshotBuilder::new(context.max_memory);
        self.cells.cells().try_for_each(|cell| cells.run(place(cell), 1))?;
        let mut board = Self { cells: cells.finish(), size: Some(size), ..self.clone() };
        board.decide(decision);
        Ok(board)
    }
}

/// The width that the keys or variables round a flat array give it: `"width": 3` or `cols = 3`.
pub(super) fn sizes_beside(table: &Table) -> Vec<u64> {
    const NEARBY_WORDS: usize = 40;
    let words = |text| str::split(text, |c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let mut nearby: Vec<&str> = words(table.before).rev().take(NEARBY_WORDS).collect();
    nearby.reverse();
    nearby.extend(words(table.after).take(NEARBY_WORDS));
    let is_width = |key: &str| {
        ["width", "w", "cols", "columns", "ncols", "size"].iter().any(|name| key.eq_ignore_ascii_case(name))
    };
    nearby.windows(2).filter(|pair| is_width(pair[0])).filter_map(|pair| pair[1].parse().ok()).take(1).collect()
}

/// Whether the board is a matrix that programs hold for other reasons: the identity, or the eight neighbours of a cell.
pub(super) fn is_common_matrix(board: &Board) -> bool {
    let Some((width, height)) = board.size.filter(|(width, height)| width == height) else { return false };
    let is_identity = board.cells.population() == u128::from(width) && board.cells.cells().all(|cell| cell.x == cell.y);
    let is_ring = || Rect::new(0, 0, 3, 3).cells().all(|cell| board.cells.get(cell) != (cell == Cell::new(1, 1)));
    is_identity || height == 3 && is_ring()
}
