//! Reads a list of pairs: `3 4`, `(3, 4)`, `{"x": 3, "y": 4}`, `grid[3][4] = 1;`, or rows of a table under `row,col`.

use std::ops::RangeInclusive;

use rustc_hash::{FxHashMap, FxHashSet};

use super::arrays::Table;
use super::record::{Field, Pair, Record};
use super::{Board, Candidate, Context, Row, Surroundings, drawing, mentions_life};
use crate::count::counted;
use crate::formats::error::quoted;
use crate::formats::reading::lines::{self, is_comment};
use crate::formats::{Choices, Format, PairOrder, ReadError};
use crate::life::{Cell, Limit, SnapshotBuilder};

/// The pair that many programs take as the end of their input.
const END_MARK: (i64, i64) = (-1, -1);

/// Pairs that may be a board.
struct List {
    pairs: Vec<Pair>,
    lines: RangeInclusive<usize>,
    surroundings: Surroundings,
    /// Whether there are words beside the numbers that say nothing of cells.
    has_other_words: bool,
    /// Whether the first pair may be the board's size.
    may_start_with_size: bool,
    format: Option<Format>,
}

/// The list that has a line for each pair, or several pairs such as `1,2` on a line.
pub(super) fn in_lines(context: Context) -> Option<Candidate> {
    let mut rows = Vec::new();
    for line in context.text.filled_lines().filter(|line| !line.text.chars().all(|c| ",;|-: \t".contains(c))) {
        let pieces = line.text.split([' ', ';', '\t']).filter(|piece| !piece.is_empty());
        let is_list = pieces.clone().all(|piece| piece.contains(',') && lines::pair(piece).is_some());
        let row = |text| Row { line: line.number, text };
        if is_list { rows.extend(pieces.map(row)) } else { rows.push(row(line.text)) }
    }
    // The header may stand below a size line, but not below two pairs.
    let is_numeric = |row: &&Row| !is_comment(row.text) && Record::of(row.text).numbers.len() >= 2;
    let second_numeric = rows.iter().filter(is_numeric).nth(1).map_or(usize::MAX, |row| row.line);
    let above = rows.iter().enumerate().take_while(|(_, row)| row.line < second_numeric);
    let header = above.filter_map(|(index, row)| Some((index + 1, Record::header(row.text)?))).last();
    let (body, header) =
        header.filter(|(body, _)| rows[*body..].iter().any(|row| is_numeric(&row))).unwrap_or_default();

    let entry = |text| {
        Some(Record::of(text))
            .filter(|_| !is_comment(text))
            .and_then(|record| Some((record.shape(), record.pair(&header)?)))
    };
    let mut shapes = FxHashMap::<Vec<&str>, usize>::default();
    rows[body..].iter().filter_map(|row| entry(row.text)).for_each(|(shape, _)| *shapes.entry(shape).or_default() += 1);
    let (shape, count) =
        shapes.into_iter().max_by_key(|(shape, count)| (*count, std::cmp::Reverse((shape.len(), shape.clone()))))?;
    let pair_in = |text| entry(text).filter(|(found, _)| *found == shape).map(|(_, pair)| pair);

    let mut first = body + rows[body..].iter().position(|row| pair_in(row.text).is_some())?;
    let is_count = |row: &Row| row.text.parse() == Ok(count - 1);
    if count > 1 && (rows.get(first + 1).is_some_and(is_count) || is_set_apart_as_size(&rows[first..], &shape)) {
        first += 1 + rows[first + 1..].iter().position(|row| pair_in(row.text).is_some())?;
    }
    let length = rows[first..]
        .iter()
        .take_while(|row| pair_in(row.text).is_some() || is_comment(row.text) && !row.text.starts_with("#Life"))
        .count();
    let length = first_of_several_lists(&rows[first..first + length], |text| pair_in(text).map(|pair| pair.numbers))
        .unwrap_or(length);
    let (above, list, below) = (&rows[..first], &rows[first..first + length], &rows[first + length..]);
    let last = list.iter().rfind(|row| pair_in(row.text).is_some())?;
    let has_more = below.iter().any(|row| pair_in(row.text).is_some());

    let others = above.iter().chain(below).map(|row| row.text);
    let others = others.filter(|text| pair_in(text).is_none() && Record::header(text).is_none() && *text != "-1");
    let has_other_header = header.is_empty() && above.last().is_some_and(|row| is_table_header(row.text, list[0].text));
    let found = List {
        pairs: list.iter().filter_map(|row| pair_in(row.text)).collect(),
        // A header belongs to the list, and is no title.
        lines: rows[if body > 0 && body == first { first - 1 } else { first }].line..=last.line,
        surroundings: Surroundings::of(others, 0),
        has_other_words: has_other_header || shape.iter().any(|word| Field::named(word) == Field::Other),
        may_start_with_size: header.is_empty()
            && shape.is_empty()
            && !above.iter().any(|row| drawing::is_size_line(row.text)),
        format: Some(Format::Life106),
    };
    let slips = above
        .last()
        .filter(|row| !is_size_or_count(row.text))
        .into_iter()
        .chain(below.first().filter(|row| row.text != "-1"));
    let is_between = |row: &Row| has_more && row.line > last.line && !is_heading(row.text);
    let slip = slips.into_iter().find(|row| {
        pair_in(row.text).is_none()
            && (is_between(row) || is_damaged_pair(row.text, &shape) || has_one_bad_field(row.text, last.text))
    });
    let mut candidate = found.candidate(context, slip.is_some() && count > 1)?;
    if let Some(row) = slip {
        candidate.boards = Err(ReadError::at(
            row.line,
            format!("{} is not two whole numbers, as the other lines are", quoted(row.text)),
        ));
    }
    Some(Candidate { rows: count, has_second_board: candidate.has_second_board || has_more, ..candidate })
}

/// The length of the first list, if a blank line or a comment parts the rows and a cell above it is listed again below.
fn first_of_several_lists<'a>(rows: &[Row<'a>], numbers_in: impl Fn(&'a str) -> Option<(i64, i64)>) -> Option<usize> {
    let length = 1 + rows.windows(2).position(|pair| pair[1].line > pair[0].line + 1 || is_comment(pair[1].text))?;
    let first: FxHashSet<(i64, i64)> = rows[..length].iter().filter_map(|row| numbers_in(row.text)).collect();
    let is_repeated =
        rows[length..].iter().filter_map(|row| numbers_in(row.text)).any(|numbers| first.contains(&numbers));
    (first.len() >= 3 && is_repeated).then_some(length)
}

/// Whether the first row is a size with other punctuation than the pairs below it: `20 20` above `1,2` and `2,3`.
fn is_set_apart_as_size(rows: &[Row], shape: &[&str]) -> bool {
    let punctuation =
        |row: &Row| row.text.chars().filter(|c| c.is_ascii_punctuation() && *c != '-').take(1).collect::<String>();
    let [size, second, third, ..] = rows else { return false };
    shape.is_empty()
        && drawing::is_size_line(size.text)
        && punctuation(size) != punctuation(second)
        && punctuation(second) == punctuation(third)
}

/// Whether the line names the two columns of a table that is written like `row`.
fn is_table_header(line: &str, row: &str) -> bool {
    [',', ';', '\t'].into_iter().any(|separator| row.contains(separator) && line.split(separator).count() == 2)
        && line.contains(char::is_alphabetic)
}

fn is_size_or_count(line: &str) -> bool {
    drawing::is_size_line(line) || line.parse::<u64>().is_ok()
}

fn is_heading(line: &str) -> bool {
    is_comment(line)
        || Record::header(line).is_some()
        || line.contains(char::is_alphabetic)
            && line.contains(|c: char| c.is_ascii_digit() || c == ':')
            && Record::of(line).words.iter().any(|word| word.len() > 2)
}

/// Whether a line that is not a pair has digits, and no word that the pairs do not have.
fn is_damaged_pair(line: &str, shape: &[&str]) -> bool {
    let is_new_word = |word: &&str| word.chars().filter(|c| c.is_alphabetic()).count() > 1 && !shape.contains(word);
    !is_comment(line)
        && line.contains(|c: char| c.is_ascii_digit())
        && !Record::of(line).words.iter().any(is_new_word)
        && !drawing::is_size_line(line)
        || line.parse::<i64>().is_ok()
}

/// Whether a line has the fields of `pair`, with a number in some of them only: `NaN,4` or `#N/A,4` beside `3,4`.
fn has_one_bad_field(line: &str, pair: &str) -> bool {
    const MISSING: [&str; 7] = ["nan", "inf", "infinity", "na", "n/a", "null", "none"];
    let Some(separator) = [',', ';', '\t', ' '].into_iter().find(|&separator| pair.contains(separator)) else {
        return false;
    };
    let fields = || line.split(separator).map(|field| field.trim().trim_matches('"'));
    // With only a space between them, a word and a number are more likely a title.
    let is_missing = |field: &str| MISSING.iter().any(|word| field.eq_ignore_ascii_case(word));
    let is_title =
        separator == ' ' && !fields().any(is_missing) || line.starts_with("# ") || drawing::is_size_line(line);
    fields().count() == pair.split(separator).count() && fields().any(|field| field.parse::<i64>().is_ok()) && !is_title
}

/// The list that an array holds, if each of its rows is a pair.
pub(super) fn in_table(table: &Table, context: Context) -> Option<Candidate> {
    const NEARBY_LINES: usize = 3;
    let above = context.text.lines().take_while(|line| line.number <= *table.lines().start());
    let above = above.skip(table.lines().start().saturating_sub(context.text.first_line + NEARBY_LINES));
    let header = above
        .filter_map(|line| Record::header(line.text))
        .last()
        .filter(|_| Record::of(table.rows[0].text).numbers.len() == 2);
    let records: Vec<Record> = table.rows.iter().map(|row| Record::of(row.text)).collect();
    let pairs: Vec<Option<Pair>> =
        records.iter().map(|record| record.pair(header.as_deref().unwrap_or_default())).collect();
    let slip = pairs.iter().position(Option::is_none);
    let name = table.before.trim_end_matches(|c: char| !c.is_alphabetic());
    let is_named_cells = mentions_life(name.rsplit(['\n', ',', ';']).next().unwrap_or_default());
    let has_other_keys = records.iter().any(|record| {
        record.numbers.len() == 2
            && record.words.len() >= 2
            && record.words.iter().all(|word| Field::named(word) == Field::Other)
    });
    let list = List {
        pairs: pairs.into_iter().flatten().collect(),
        lines: table.lines(),
        surroundings: table.surroundings,
        has_other_words: table.surroundings > Surroundings::Nothing && !is_named_cells
            || records.iter().flat_map(Record::shape).any(|word| Field::named(word) == Field::Other),
        may_start_with_size: false,
        format: None,
    };
    if list.pairs.len() * 2 <= table.rows.len()
        || has_other_keys
        || table.has_strings && !table.rows[0].text.contains(',')
    {
        return None;
    }
    let mut candidate = list.candidate(context, false)?;
    if let Some(row) = slip.map(|index| table.rows[index]) {
        candidate.boards = Err(ReadError::at(
            row.line,
            format!("{} is not two whole numbers, as the other pairs are", quoted(row.text)),
        ));
    }
    Some(candidate)
}

impl List {
    /// Returns `None` if the pairs are more likely something else, unless `is_damaged` says that some are missing.
    fn candidate(mut self, context: Context, is_damaged: bool) -> Option<Candidate> {
        let (rows, generation) = (self.pairs.len(), self.pairs.first()?.generation);
        self.pairs.retain(|pair| pair.generation == generation);
        let has_second_board = self.pairs.len() < rows;
        let is_negative = |pair: &Pair| pair.numbers.0 < 0 || pair.numbers.1 < 0;
        let has_end_mark = matches!(&self.pairs[..], [cells @ .., last] if last.numbers == END_MARK && !cells.is_empty() && !cells.iter().any(is_negative));
        if has_end_mark {
            self.pairs.pop();
        }
        let is_bare = self.surroundings <= Surroundings::Caption && !self.has_other_words;
        if !(self.is_plausible(context) || is_damaged && is_bare) {
            return None;
        }
        let board = |pairs: &[Pair], order| {
            let mut board = self.board(pairs, order, context)?;
            board.notes.extend(has_end_mark.then(|| "the closing -1 -1 was taken as the end of the list".into()));
            Ok::<_, Limit>(board)
        };
        let order = context.choices.order;
        let boards = match self.size() {
            None => board(&self.pairs, order).map(|board| vec![board]),
            Some((a, b)) => board(&self.pairs[1..], order).and_then(|mut sized| {
                let mut whole = board(&self.pairs, order)?;
                sized.decide(&format!("the first pair, {a} {b}, taken as the board's size"));
                whole.decisions.push(format!("the first pair, {a} {b}, taken as a cell"));
                Ok(vec![sized, whole])
            }),
        };
        let is_order_open = order.is_none() && self.pairs.iter().any(|pair| pair.order.is_none());
        let other = is_order_open.then(|| board(&self.pairs, Some(PairOrder::RowFirst)).ok()).flatten();
        let (boards, lines) = (boards.map_err(ReadError::from), self.lines);
        Some(Candidate { rows, lines, surroundings: self.surroundings, has_second_board, boards, other })
    }

    /// Bare pairs with little else are a board. Among other text, pairs must also touch each other as live cells do.
    fn is_plausible(&self, context: Context) -> bool {
        let places: FxHashSet<(i64, i64)> = self.pairs.iter().map(|pair| pair.numbers).collect();
        let is_binary = places.iter().all(|place| matches!(place, (0 | 1, 0 | 1)));
        if is_binary && places.len() < self.pairs.len() {
            return false;
        }
        let has_neighbour = |&&(a, b): &&(i64, i64)| {
            (-1..=1).any(|i| (-1..=1).any(|j| (i, j) != (0, 0) && places.contains(&(a + i, b + j))))
        };
        let has_side_by_side =
            places.iter().any(|&(a, b)| places.contains(&(a + 1, b)) || places.contains(&(a, b + 1)));
        let is_clustered =
            places.len() >= 3 && has_side_by_side && places.iter().filter(has_neighbour).count() * 2 > places.len();
        // Life programs list the steps to a cell's neighbours.
        let is_neighbourhood =
            places.len() >= 4 && places.iter().all(|&(a, b)| a.abs() <= 1 && b.abs() <= 1 && places.contains(&(-b, a)));
        match self.surroundings {
            Surroundings::Nothing if !self.has_other_words => true,
            _ if is_neighbourhood => false,
            Surroundings::Caption if !self.has_other_words => places.len() >= 2,
            Surroundings::Nothing | Surroundings::Caption => is_clustered,
            Surroundings::Prose | Surroundings::Code => is_clustered && context.mentions_life,
        }
    }

    /// The first pair, if it may be a size: the others fit inside it, and it touches none of them or lies past them all.
    fn size(&self) -> Option<(i64, i64)> {
        let ((a, b), cells) = self.pairs.split_first().map(|(first, rest)| (first.numbers, rest))?;
        let all = |test: &dyn Fn(i64, i64) -> bool| cells.iter().all(|cell| test(cell.numbers.0, cell.numbers.1));
        let holds_all = all(&|x, y| (0..=a).contains(&x) && (0..=b).contains(&y))
            || all(&|x, y| (0..=b).contains(&x) && (0..=a).contains(&y));
        let is_apart = all(&|x, y| x < a && y < b) || all(&|x, y| x.abs_diff(a) > 1 || y.abs_diff(b) > 1);
        (self.may_start_with_size && cells.len() >= 2 && holds_all && is_apart).then_some((a, b))
    }

    fn board(&self, pairs: &[Pair], chosen: Option<PairOrder>, context: Context) -> Result<Board, Limit> {
        let (mut cells, mut count) = (SnapshotBuilder::new(context.max_memory), 0);
        for pair in pairs.iter().filter(|pair| pair.is_alive) {
            let (a, b) = pair.numbers;
            cells.run(
                if chosen.or(pair.order) == Some(PairOrder::RowFirst) { Cell::new(b, a) } else { Cell::new(a, b) },
                1,
            )?;
            count += 1;
        }
        let cells = cells.finish();
        let stated = chosen.or(pairs[0].order);
        let order = stated.unwrap_or(PairOrder::ColumnFirst);
        let decision = match order {
            PairOrder::ColumnFirst => "each pair read as x (the column), then y (the row)",
            PairOrder::RowFirst => "each pair read as the row, then the column",
        };
        let mut notes = vec![if stated.is_some() {
            decision.into()
        } else {
            format!("nothing names the order, so {}", decision.replace("read", "was read"))
        }];
        if count > cells.population() {
            notes.push(format!("{} listed more than once", counted(count - cells.population(), "cell")));
        }
        let choices = Choices { order: Some(order), ..context.choices.clone() };
        Ok(Board { cells, size: None, format: self.format, decisions: vec![decision.into()], notes, choices })
    }
}
