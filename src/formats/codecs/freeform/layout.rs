//! Works out how a grid is written: how its rows split into cells, what its symbols are, and which lines are its rows.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::split::Split;
use super::symbols::{self, BLANK, Symbols, Weight, weight};
use super::{Row, drawing};

/// How many of the most frequent pairs of symbols are tried.
const MOST_PAIRS: usize = 6;

/// How the rows of a grid are written.
#[derive(Clone, Copy)]
pub(super) struct Notation<'a> {
    pub split: Split,
    pub symbols: Symbols<'a>,
}

/// What a row of text is, in some notation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Blank,
    /// A row of the grid. `width` counts from its first cell that is not blank.
    Cells {
        width: usize,
        has_light: bool,
        has_heavy: bool,
    },
    Other,
}

/// The rows of a text, each with its role.
pub(super) struct Layout<'a> {
    pub rows: &'a [Row<'a>],
    pub roles: Vec<Role>,
    pub notation: Notation<'a>,
}

/// The row's one or two symbols, if it has no more than that.
fn symbols_of(row: &str, split: Split) -> Option<Symbols<'_>> {
    let mut cells = split.trimmed(row);
    let first = cells.next().filter(|first| symbols::is_valid(first))?;
    let Some(second) = cells.find(|&cell| cell != first) else { return Some(Symbols::new(first, BLANK)) };
    let symbols = Symbols::new(first, second);
    (symbols::is_valid(second) && cells.all(|cell| symbols.find(cell).is_some())).then_some(symbols)
}

/// The pairs of symbols that are worth trying: the most frequent in single rows, and those of two uniform rows.
fn likely_symbols<'a>(rows: &[Row<'a>], split: Split) -> Vec<Symbols<'a>> {
    let mut counts = FxHashMap::<Symbols, usize>::default();
    rows.iter()
        .filter_map(|row| symbols_of(row.text, split))
        .for_each(|symbols| *counts.entry(symbols).or_default() += 1);
    let mut likely: Vec<Symbols> = counts.keys().copied().collect();
    likely.sort_by_key(|symbols| (std::cmp::Reverse(counts[symbols]), *symbols));
    likely.truncate(MOST_PAIRS);
    let single: Vec<&str> =
        likely.iter().filter(|symbols| symbols.light == BLANK).map(|symbols| symbols.heavy).collect();
    for (index, &a) in single.iter().enumerate() {
        for pair in single[..index].iter().map(|&b| Symbols::new(a, b)).filter(|pair| !counts.contains_key(pair)) {
            let fitting = rows.iter().filter(|row| {
                symbols_of(row.text, split)
                    .is_some_and(|found| found.light == BLANK && pair.find(found.heavy).is_some())
            });
            let mut widths = fitting.map(|row| split.cells(row.text).count());
            let first = widths.next();
            if pair.is_plaintext() || widths.all(|width| Some(width) == first) {
                likely.push(pair);
            }
        }
    }
    likely
}

impl<'a> Layout<'a> {
    /// The layout that leaves the fewest lines unexplained. Dots or dashes alone count only if there is nothing else.
    pub fn best(rows: &'a [Row<'a>], splits: &[Split]) -> Option<Self> {
        let notations = splits
            .iter()
            .flat_map(|&split| likely_symbols(rows, split).into_iter().map(move |symbols| Notation { split, symbols }));
        let layouts = notations.map(|notation| Self::new(rows, notation)).filter(Self::suits_its_split);
        let score = |layout: &Self| {
            let heavy = layout.notation.symbols.heavy;
            let is_marked = weight(heavy) > Weight::Dot && (symbols::is_usual(heavy) || layout.count() > 1);
            (is_marked, layout.roles.iter().filter(|role| **role != Role::Other).count())
        };
        layouts.reduce(|best, next| if score(&next) > score(&best) { next } else { best })
    }

    fn new(rows: &'a [Row<'a>], notation: Notation<'a>) -> Self {
        let role = |row: &Row| {
            let (mut width, mut has_light, mut has_heavy) = (0, false, false);
            for cell in notation.split.trimmed(row.text) {
                let Some(symbol) = notation.symbols.find(cell) else { return Role::Other };
                *if symbol == notation.symbols.heavy { &mut has_heavy } else { &mut has_light } = true;
                width += 1;
            }
            if width == 0 { Role::Blank } else { Role::Cells { width, has_light, has_heavy } }
        };
        let mut layout = Self { rows, roles: rows.iter().map(role).collect(), notation };
        layout.exclude_sizes();
        layout.exclude_banners();
        layout
    }

    pub fn widths(&self, block: Range<usize>) -> impl DoubleEndedIterator<Item = usize> + Clone {
        self.roles[block]
            .iter()
            .filter_map(|role| if let Role::Cells { width, .. } = role { Some(*width) } else { None })
    }

    pub fn count(&self) -> usize {
        self.widths(0..self.rows.len()).count()
    }

    /// The indices of the rows that have both symbols.
    fn mixed_rows(&self) -> impl Iterator<Item = usize> {
        (0..self.rows.len())
            .filter(|&index| matches!(self.roles[index], Role::Cells { has_light: true, has_heavy: true, .. }))
    }

    /// Fields and words must make at least two columns. Words of one mark, as in `* *`, have dead cells between them.
    fn suits_its_split(&self) -> bool {
        let Notation { split, symbols } = self.notation;
        let has_columns = || {
            self.rows
                .iter()
                .zip(&self.roles)
                .any(|(row, role)| *role != Role::Other && split.cells(row.text).nth(1).is_some())
        };
        let is_one_mark = symbols.light == BLANK
            && weight(symbols.heavy) == Weight::Solid
            && symbols.heavy.chars().count() == 1
            && symbols.heavy != "1";
        let is_quoted = || self.rows.iter().all(|row| row.text.contains(['\'', '"']));
        let has_unknown_word = symbols::is_unknown_word(symbols.light) || symbols::is_unknown_word(symbols.heavy);
        // A tab that only indents does not part fields.
        let has_inner_tab = || self.rows.iter().any(|row| row.text.trim().contains('\t'));
        match split {
            _ if self.count() == 0 || has_unknown_word && self.mixed_rows().count() < 3 => false,
            Split::Characters => true,
            Split::Words => has_columns() && (!is_one_mark || is_quoted()),
            Split::Fields(separator) => has_columns() && (separator != '\t' || has_inner_tab()),
        }
    }

    /// A size such as `10` or `2 2` above a grid of digits looks like a row of it.
    fn exclude_sizes(&mut self) {
        let last_width = self.widths(0..self.rows.len()).next_back();
        for (row, role) in self.rows.iter().zip(&mut self.roles) {
            let Role::Cells { width, .. } = *role else { continue };
            let is_count = matches!(row.text.trim(), "0" | "1") && last_width > Some(2);
            let is_size = is_count || drawing::size_numbers(row.text).is_some_and(|numbers| numbers.len() <= 2);
            let is_binary = row.text.chars().all(|c| !c.is_ascii_digit() || c < '2');
            if !is_size || is_binary && (Some(width) == last_width || self.notation.symbols.light == BLANK) {
                return;
            }
            *role = Role::Other;
        }
    }

    /// A line of one symbol is not a row if it is wider than rows that are plainly all of one width, or if it is the
    /// `#` or `####` beside a `#` comment.
    fn exclude_banners(&mut self) {
        let Notation { split, symbols } = self.notation;
        let mut widths = self.mixed_rows().flat_map(|index| self.widths(index..index + 1));
        let shared_width = widths.next().filter(|&first| widths.all(|width| width == first) && symbols.light != BLANK);
        drop(widths);
        let is_padded = self.mixed_rows().any(|index| split.cells(self.rows[index].text).last() == Some(symbols.light));
        let is_hash_comment = |index: Option<usize>| {
            index.is_some_and(|index| {
                self.roles.get(index) == Some(&Role::Other)
                    && self.rows[index].text.trim_start().starts_with('#')
                    && self.rows[index].text.contains(char::is_alphanumeric)
            })
        };
        let is_banner = |&index: &usize| match self.roles[index] {
            Role::Cells { width, has_light, has_heavy } if has_light != has_heavy => {
                let text = self.rows[index].text.trim();
                let is_wider = is_padded
                    && shared_width.is_some_and(|shared| width > shared)
                    && !text.starts_with(['.', '0', '1']);
                let is_beside_comment = is_hash_comment(index.checked_sub(1)) || is_hash_comment(Some(index + 1));
                let is_like_rows = shared_width == Some(width) || shared_width.is_none() && (2..10).contains(&width);
                is_wider || text.starts_with('#') && is_beside_comment && !is_like_rows
            }
            _ => false,
        };
        for index in (0..self.rows.len()).filter(is_banner).collect::<Vec<_>>() {
            self.roles[index] = Role::Other;
        }
    }

    /// Each stretch of rows that has only blank lines among them.
    pub fn blocks(&self) -> Vec<Range<usize>> {
        let (mut blocks, mut is_open) = (Vec::<Range<usize>>::new(), false);
        for (index, role) in self.roles.iter().enumerate() {
            match (role, blocks.last_mut().filter(|_| is_open)) {
                (Role::Blank, _) => continue,
                (Role::Other, _) => {}
                (Role::Cells { .. }, Some(block)) => block.end = index + 1,
                (Role::Cells { .. }, None) => blocks.push(index..index + 1),
            }
            is_open = *role != Role::Other;
        }
        blocks
    }

    /// Whether the block is one line such as `*****` or `-----`.
    pub fn is_ornament(&self, block: Range<usize>) -> bool {
        let text = self.rows[block.start].text.trim();
        block.len() == 1 && !text.contains(['O', 'o', 'X', 'x', '1']) && text.chars().all(|c| text.starts_with(c))
    }
}
