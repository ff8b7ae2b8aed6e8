//! Takes one row of a list apart into numbers and words, and finds the two numbers that name a cell.

use super::split::whole_decimal;
use crate::formats::PairOrder;
use crate::formats::reading::lines::{self, is_comment};
use crate::life::{Cell, Rect};

/// A row with more numbers than this is not a pair with a few other columns.
const MOST_NUMBERS: usize = 5;

/// What a number stands for, by the name that a header or a key gives it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Field {
    Column,
    Row,
    State,
    Generation,
    Other,
}

impl Field {
    pub fn named(word: &str) -> Self {
        match word.to_ascii_lowercase().trim_start_matches("cell_").trim_start_matches("pos_") {
            "x" | "c" | "j" | "col" | "column" => Self::Column,
            "y" | "r" | "i" | "row" | "line" => Self::Row,
            "alive" | "live" | "state" | "value" | "isalive" | "is_alive" | "status" => Self::State,
            "generation" | "gen" | "step" | "t" => Self::Generation,
            _ => Self::Other,
        }
    }
}

/// The numbers and words of one row.
#[derive(Default)]
pub(super) struct Record<'a> {
    /// Each number, with what the word before it says that it is. `true` and `false` count as 1 and 0.
    pub numbers: Vec<(Field, i64)>,
    /// In alphabetical order, since the keys of an object may come in any.
    pub words: Vec<&'a str>,
    is_assignment: bool,
}

/// One row's two numbers, in the order in which they are written.
#[derive(Clone, Copy)]
pub(super) struct Pair {
    pub numbers: (i64, i64),
    /// What the names of the numbers say.
    pub order: Option<PairOrder>,
    pub is_alive: bool,
    pub generation: i64,
}

impl<'a> Record<'a> {
    pub fn of(row: &'a str) -> Self {
        let mut record = Self { is_assignment: row.contains("] =") || row.contains("]="), ..Self::default() };
        let has_time =
            row.as_bytes().windows(3).any(|w| w[0].is_ascii_digit() && w[1] == b':' && w[2].is_ascii_digit());
        let is_separator = |c: char| c.is_whitespace() || ",;|()[]{}<>=\"'".contains(c) || c == ':' && !has_time;
        let mut field = Field::Other;
        for token in row.split(is_separator).filter(|token| !token.is_empty()).take(4 * MOST_NUMBERS) {
            let truth = ["false", "true"].iter().position(|word| token.eq_ignore_ascii_case(word));
            match (truth, lines::whole_number(token).or_else(|| whole_decimal(token))) {
                (Some(truth), _) => record.numbers.push((Field::State, truth as i64)),
                (_, Some(number)) => record.numbers.push((field, number)),
                _ => {
                    record.words.push(token);
                    field = Field::named(token);
                    continue;
                }
            }
            field = Field::Other;
        }
        record.words.sort_unstable();
        record
    }

    /// The fields that a line names, if it is a header: it names both axes, and has no numbers.
    pub fn header(line: &str) -> Option<Vec<Field>> {
        let words = line.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty());
        let fields: Vec<Field> = words.take(64).map(Field::named).collect();
        let has_numbers = line.contains(|c: char| c.is_ascii_digit()) && !is_comment(line.trim());
        (fields.contains(&Field::Column) && fields.contains(&Field::Row) && !has_numbers).then_some(fields)
    }

    pub fn pair(&self, header: &[Field]) -> Option<Pair> {
        let mut numbers = self.numbers.clone();
        let is_named = |numbers: &[(Field, i64)]| {
            [Field::Column, Field::Row].iter().all(|axis| numbers.iter().any(|(field, _)| field == axis))
        };
        if !is_named(&numbers) {
            // A header that is not a name for each column, such as a sentence, still gives the order of the axes.
            let axes: Vec<Field> =
                header.iter().copied().filter(|field| matches!(field, Field::Column | Field::Row)).take(2).collect();
            let names = if (header.len()..=header.len() + 1).contains(&numbers.len()) {
                header
            } else if numbers.len() == 2 {
                &axes[..]
            } else {
                &[]
            };
            // A column of indices has no name, and comes first.
            numbers.iter_mut().rev().zip(names.iter().rev()).for_each(|(number, &name)| number.0 = name);
        }
        if self.is_assignment && numbers.len() == 3 {
            numbers[2].0 = Field::State;
        }
        let value = |wanted| numbers.iter().find(|(field, _)| *field == wanted).map(|&(_, number)| number);
        let is_named = is_named(&numbers);
        let is_coordinate =
            |field: Field| if is_named { matches!(field, Field::Column | Field::Row) } else { field != Field::State };
        let [first, second] = numbers.iter().filter(|(field, _)| is_coordinate(*field)).collect::<Vec<_>>()[..] else {
            return None;
        };
        let order = if first.0 == Field::Row { PairOrder::RowFirst } else { PairOrder::ColumnFirst };
        let is_dead = value(Field::State) == Some(0) || self.words.iter().any(|word| word.eq_ignore_ascii_case("dead"));
        let pair = Pair {
            numbers: (first.1, second.1),
            order: is_named.then_some(order),
            is_alive: !is_dead,
            generation: value(Field::Generation).unwrap_or(0),
        };
        (numbers.len() <= MOST_NUMBERS && Rect::PLANE.contains(Cell::new(first.1, second.1))).then_some(pair)
    }

    /// The words that all rows of one list share.
    pub fn shape(&self) -> Vec<&'a str> {
        self.words
            .iter()
            .copied()
            .filter(|word| !word.eq_ignore_ascii_case("dead") && !word.eq_ignore_ascii_case("alive"))
            .collect()
    }
}
