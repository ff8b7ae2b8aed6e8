//! Finds the arrays in JSON and in source code of any language, without parsing either.
//!
//! The rows of an array are the innermost pairs of brackets, or the strings, that follow one another with the same
//! text between them: `{0,1}, {1,0}`, or `new Point(1, 2), new Point(2, 3)`, or `print(".O"); print("O.")`.

use std::ops::{Range, RangeInclusive};

use super::{Row, Surroundings};
use crate::formats::reading::lines::Text;

/// With more lines of words round it than this, an array is part of a program.
const CAPTION_LINES: usize = 8;
/// Only this many arrays of a text are looked at.
const MOST_TABLES: usize = 1000;

/// The rows of one array.
pub(super) struct Table<'a> {
    pub rows: Vec<Row<'a>>,
    /// Whether each row is a string, and not a list of values.
    pub has_strings: bool,
    pub has_square_brackets: bool,
    pub surroundings: Surroundings,
    /// The text before the first row, and after the last.
    pub before: &'a str,
    pub after: &'a str,
}

impl Table<'_> {
    pub fn lines(&self) -> RangeInclusive<usize> {
        let last = self.rows[self.rows.len() - 1];
        self.rows[0].line..=last.line + last.text.matches('\n').count()
    }
}

/// The text with its `//`, `/* */` and `# ` comments left out, and all its line breaks kept.
pub(super) fn without_comments(text: Text) -> String {
    let mut code = String::with_capacity(text.text.len());
    let mut rest = text.text;
    while let Some(at) = rest.find(['/', '#']) {
        let (before, from) = rest.split_at(at);
        code.push_str(before);
        let is_after_space = code.chars().next_back().is_none_or(char::is_whitespace);
        let is_remark =
            from.strip_prefix("# ").is_some_and(|text| text.starts_with(|c: char| c.is_alphanumeric() || c == '('));
        let length = match from.get(..2) {
            Some("/*") => from.find("*/").map_or(from.len(), |end| end + 2),
            Some("//") if !code.ends_with(':') => from.find('\n').unwrap_or(from.len()),
            _ if is_after_space && is_remark => from.find('\n').unwrap_or(from.len()),
            _ => {
                code.push_str(&from[..1]);
                1
            }
        };
        code.extend(from[..length].matches('\n'));
        rest = &from[length..];
    }
    code + rest
}

/// The arrays of the text: first those of brackets, then those of strings.
pub(super) fn tables(text: Text<'_>) -> Vec<Table<'_>> {
    let line_starts: Vec<usize> = text.text.match_indices('\n').map(|(at, _)| at + 1).collect();
    let worded_lines: Vec<usize> =
        text.lines().filter(|line| line.text.contains(char::is_alphabetic)).map(|line| line.number).collect();
    let table = |pieces: &[Range<usize>], has_strings: bool| {
        let row = |piece: &Range<usize>| Row {
            line: text.first_line + line_starts.partition_point(|&start| start <= piece.start),
            text: &text.text[piece.clone()],
        };
        let rows: Vec<Row> = match pieces {
            _ if has_strings => pieces.iter().map(row).flat_map(rows_of_string).collect(),
            [only] => rows_of_flat_array(row(only)),
            _ => pieces.iter().map(row).collect(),
        };
        let (before, after) = (&text.text[..pieces[0].start], &text.text[pieces[pieces.len() - 1].end..]);
        let lines = row(&pieces[0]).line..=rows.last()?.line;
        let inside = worded_lines.partition_point(|line| line <= lines.end())
            - worded_lines.partition_point(|line| line < lines.start());
        let has_words_beside = || {
            let beside = [before.rsplit('\n').next(), after.split('\n').next()];
            beside.into_iter().flatten().any(|part| part.contains(char::is_alphabetic))
        };
        let surroundings = match worded_lines.len() - inside {
            0 if !has_words_beside() => Surroundings::Nothing,
            0..=CAPTION_LINES => Surroundings::Caption,
            _ => Surroundings::Code,
        };
        Some(Table {
            rows,
            has_strings,
            has_square_brackets: before.ends_with(['[', '{']),
            surroundings,
            before,
            after,
        })
    };
    let (groups, strings) = (bracket_groups(text.text), strings(text.text));
    let is_csv = !text.text.contains(['[', '{', '(', '=']) && strings.len() > line_starts.len();
    let of_groups = sequences(&groups, text.text).filter_map(|pieces| table(pieces, false));
    let of_strings = sequences(&strings, text.text).filter(|_| !is_csv).filter_map(|pieces| table(pieces, true));
    of_groups.take(MOST_TABLES).chain(of_strings.take(MOST_TABLES)).collect()
}

/// The insides of the innermost brackets that hold more than one value.
fn bracket_groups(text: &str) -> Vec<Range<usize>> {
    let (mut groups, mut start) = (Vec::new(), None);
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'[' | b'{' | b'(' => start = Some(at + 1),
            b']' | b'}' | b')' => groups.extend(start.take().map(|start| start..at)),
            _ => {}
        }
    }
    groups.retain(|group| text[group.clone()].trim().contains([',', ';', ' ', '\t', '\n']));
    groups
}

/// The insides of the quotes that close on their own line and hold more than one character.
fn strings(text: &str) -> Vec<Range<usize>> {
    let (mut strings, mut open) = (Vec::new(), None);
    for (at, byte) in text.bytes().enumerate() {
        match (open, byte) {
            (None, b'"' | b'\'') => open = Some((byte, at + 1)),
            (Some((quote, start)), _) if byte == quote => {
                strings.extend(text[start..at].chars().nth(1).map(|_| start..at));
                open = None;
            }
            (_, b'\n') => open = None,
            _ => {}
        }
    }
    strings
}

/// The stretches of pieces that have the same text between them, and each piece that is in none, in order.
fn sequences<'a>(pieces: &'a [Range<usize>], text: &'a str) -> impl Iterator<Item = &'a [Range<usize>]> {
    // Commas and the like are often forgotten or doubled, and digits are the indices of rows.
    let gap = move |index: usize| {
        let between = &text[pieces[index].end + 1..pieces[index + 1].start - 1];
        between.bytes().filter(|byte| !byte.is_ascii_whitespace() && !byte.is_ascii_digit() && !b",;+\\".contains(byte))
    };
    let mut first = 0;
    std::iter::from_fn(move || {
        pieces.get(first)?;
        let gaps = (first..pieces.len() - 1).take_while(|&index| gap(index).eq(gap(first))).count();
        // Two pieces alone are rows only if nothing but a name stands between them, and the second starts no longer
        // stretch.
        let is_name = || gap(first).all(|byte| byte.is_ascii_alphabetic() || b"!_.&".contains(&byte));
        let starts_another =
            || first + 3 < pieces.len() && gap(first + 1).eq(gap(first + 2)) && gap(first).next().is_some();
        let is_key = || gap(first).eq(*b":");
        let has_statements =
            || gap(first).any(|byte| byte == b':') && gap(first).any(|byte| byte == b'(' || byte == b'=');
        let length = if gaps == 0 || is_key() || has_statements() || gaps == 1 && (!is_name() || starts_another()) {
            1
        } else {
            gaps + 1
        };
        first += length;
        Some(&pieces[first - length..first])
    })
}

/// The rows of a string, which `\n` may part.
fn rows_of_string(string: Row<'_>) -> impl Iterator<Item = Row<'_>> {
    let rows = string.text.split("\\n").map(|row| row.trim_end_matches("\\r"));
    rows.filter(|row| !row.is_empty()).map(move |text| Row { text, ..string })
}

/// The rows of an array that has no inner brackets, but semicolons or a line for each row.
fn rows_of_flat_array(array: Row<'_>) -> Vec<Row<'_>> {
    let lines = array.text.split('\n').zip(array.line..);
    let rows = lines.flat_map(|(line, number)| line.split(';').map(move |text| Row { line: number, text }));
    let rows: Vec<Row> = rows.filter(|row| !row.text.trim().is_empty()).collect();
    let has_one_value = |row: &Row| !row.text.trim().trim_end_matches(',').contains([',', ' ']);
    if rows.iter().all(has_one_value) { vec![array] } else { rows }
}
