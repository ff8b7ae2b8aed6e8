//! Run-length encoding: `#` lines, a header such as `x = 3, y = 3, rule = B3/S23`, then runs such as `bo$2bo$3o!`.

mod runs;
mod write;

pub use runs::read_runs;
pub use write::write;

use crate::formats::reading::lines::{Line, Text, find_word, is_blank, strip_start};
use crate::formats::reading::metadata::Metadata;
use crate::formats::{Format, Opened, ReadError};

/// Reads a text whose header, or first line of runs, is line `start`.
pub fn read(text: Text, start: usize, mut metadata: Metadata) -> Result<Opened, ReadError> {
    let (mut size, mut body) = ((0, 0), Text { text: "", ..text });
    for line in text.filled_lines() {
        if line.number < start || line.text.starts_with('#') {
            metadata.add_line(line)?;
            continue;
        }
        let runs = if is_header(line.text) { read_header(line, &mut size, &mut metadata) } else { Some(line.text) };
        if let Some(runs) = runs {
            body = line.from(runs);
            break;
        }
    }
    let spec = metadata.rule_spec()?;
    let corner = metadata.corner(size, spec.topology);
    let runs = read_runs(body, corner, spec.states, &mut metadata)?;
    match runs.end {
        Some(end) => read_trailer(Text { text: &body.text[end..], ..body }, &mut metadata),
        None if runs.rows < size.1 => {
            metadata
                .note(format!("there is no final ! and only {} of {} rows: is the file cut off?", runs.rows, size.1));
        }
        None => {}
    }
    metadata.finish(runs.cells, Some(Format::Rle))
}

/// Whether the line starts with `x =`, `y =` or `rule =`.
pub fn is_header(line: &str) -> bool {
    let value = |key| strip_start(line, key)?.trim_start_matches(is_blank).strip_prefix('=');
    let is_number =
        |value: &str| value.trim_start_matches(is_blank).starts_with(|c: char| c.is_ascii_digit() || c == '-');
    value("x").or_else(|| value("y")).is_some_and(is_number) || value("rule").is_some()
}

/// Whether the line looks like runs, and not like a title. A slip in it is for the reader to point out.
pub fn is_data(line: &str) -> bool {
    let runs = line.split('!').next().unwrap_or(line);
    let (mut tags, mut others) = (0_usize, 0_usize);
    for c in runs.chars().filter(|&c| !is_blank(c) && !c.is_ascii_digit()) {
        *if matches!(c, 'b' | 'o' | '$' | '.' | 'A'..='X') { &mut tags } else { &mut others } += 1;
    }
    let has_lower_case_tags = runs.contains(['b', 'o']) && !runs.contains(|c: char| c.is_ascii_uppercase());
    let is_marked = runs.len() < line.len() || runs.contains(|c: char| c.is_ascii_digit());
    tags > others * 2
        && (runs.contains('$') || others == 0 && (has_lower_case_tags || is_marked && !runs.contains(' ')))
}

/// Whether a line that could be a row of a picture, such as `ooo`, is the start of runs instead.
pub fn starts_runs(line: Line) -> bool {
    const LINES_AHEAD: usize = 16;
    let could_be_runs = |line: &Line| line.text.chars().all(|c| matches!(c, 'o' | 'O' | '.') || is_blank(c));
    let other = line.from(line.text).filled_lines().take(LINES_AHEAD).find(|line| !could_be_runs(line));
    let is_runs = |text: &str| text.contains(['b', '$']) || text.ends_with('!') && !line.text.contains(['.', 'O']);
    line.text.contains(['$', '!']) || other.is_some_and(|other| is_data(other.text) && is_runs(other.text))
}

/// Takes the size and the rule from a header. Returns the runs if a lost line break has left them on its line.
fn read_header<'a>(line: Line<'a>, size: &mut (u64, u64), metadata: &mut Metadata) -> Option<&'a str> {
    let first_run = line.text.find(['$', '!']).and_then(|mark| line.text[..mark].rfind(is_blank));
    let (header, runs) = line.text.split_at(first_run.unwrap_or(line.text.len()));
    let (sizes, rule) = header.split_at(find_word(header, "rule").unwrap_or(header.len()));
    let number = |key| {
        let value = sizes[find_word(sizes, key)? + 1..].trim_start_matches(|c| is_blank(c) || c == '=');
        value.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
    };
    *size = (number("x").unwrap_or(size.0), number("y").unwrap_or(size.1));
    if let Some(rule) = rule.get("rule".len()..).map(rule_value).filter(|rule| !rule.is_empty()) {
        metadata.set_rule(line.number, rule);
    }
    Some(runs).filter(|runs| !runs.is_empty())
}

/// The rule in what follows the word `rule`, without any further `, key = value`.
fn rule_value(text: &str) -> &str {
    let text = text.trim_start_matches(|c| is_blank(c) || c == '=' || c == ':');
    let end = text.trim_end_matches(|c| is_blank(c) || c == '=').find('=').and_then(|equals| text[..equals].rfind(','));
    text[..end.unwrap_or(text.len())].trim_matches(|c| is_blank(c) || matches!(c, ',' | ';' | '"'))
}

/// Text after the `!` is comment, up to the next pattern if there is one.
fn read_trailer(text: Text, metadata: &mut Metadata) {
    for line in text.filled_lines() {
        if is_header(line.text) || line.text.contains('$') && is_data(line.text) {
            metadata.note_loss("there is more than one pattern here, and only the first was read");
            return;
        }
        let marks = ["#C", "#D", "#"];
        metadata.comment(marks.iter().find_map(|mark| line.text.strip_prefix(mark)).unwrap_or(line.text));
    }
}
