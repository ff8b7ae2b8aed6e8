//! Tells a text's format from its lines.
//!
//! A header decides wherever it stands, so a title above it may look like anything. Without one, the lines of cells
//! decide.

use super::lines::{self, Text, is_comment, strip_start};
use crate::formats::codecs::{apgcode, dblife, macrocell, plaintext, rle, transcript};

/// Which reader a text is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// `start` is the number of the header's line, or of the first line of cells if there is no header.
    Rle {
        start: usize,
    },
    Plaintext,
    DbLife,
    Transcript,
    Life105,
    Life106,
    Macrocell,
    MCell,
    Apgcode,
}

/// The format, or `None` if the text is in none that has a name. It may still hold a grid or a list of pairs.
pub fn kind_of(text: Text) -> Option<Kind> {
    if plaintext::is_plaintext(text) {
        return Some(Kind::Plaintext);
    }
    by_header(text)
        .or_else(|| by_life_1_comment(text))
        .or_else(|| text.filled_lines().any(|line| apgcode::is_apgcode(line.text)).then_some(Kind::Apgcode))
        .or_else(|| rle::first_line_of_runs(text).map(|start| Kind::Rle { start }))
        .or_else(|| dblife::is_dblife(text).then_some(Kind::DbLife))
}

/// Whether the line looks like the header of RLE or macrocell.
pub fn is_header(line: &str) -> bool {
    rle::is_header(line) || macrocell::is_header(line)
}

fn by_header(text: Text) -> Option<Kind> {
    /// Source code and lists of pairs also have lines that start with `x =`. Only this many are examined.
    const MOST_RLE_HEADERS: usize = 8;
    let mut rle_headers = 0;
    text.filled_lines().find_map(|line| {
        if macrocell::is_header(line.text) {
            Some(Kind::Macrocell)
        } else if strip_start(line.text, "#MCell").is_some() {
            Some(Kind::MCell)
        } else if rle_headers < MOST_RLE_HEADERS && rle::is_header(line.text) {
            rle_headers += 1;
            rle::has_runs_below(line, rle_headers == 1).then_some(Kind::Rle { start: line.number })
        } else {
            transcript::starts_at(line).then_some(Kind::Transcript)
        }
    })
}

/// The format of a text with a `#Life 1.05`, `#Life 1.06` or `#P` line. Files often name the wrong one of the two, so
/// the first line of cells decides.
fn by_life_1_comment(text: Text) -> Option<Kind> {
    let (mut declared, mut has_other_text) = (None, false);
    for line in text.filled_lines() {
        if is_comment(line.text) {
            declared = declared.or_else(|| declared_by(line.text));
        } else if declared.is_some() && rle::is_data(line.text) && line.text.contains(['$', '!']) {
            return None;
        } else if declared.is_some() && plaintext::is_row(line.text) {
            return Some(Kind::Life105);
        } else if declared.is_some() && lines::pair(line.text).is_some() {
            // A line of words above the pairs may give them another order.
            return (!has_other_text).then_some(Kind::Life106);
        } else {
            has_other_text |= declared.is_some();
        }
    }
    declared.filter(|_| !has_other_text)
}

fn declared_by(comment: &str) -> Option<Kind> {
    match strip_start(comment, "#Life").map(str::trim) {
        Some(version) if version.starts_with("1.06") => Some(Kind::Life106),
        Some(version) if version.starts_with("1.05") => Some(Kind::Life105),
        _ => (comment.split_whitespace().next() == Some("#P")).then_some(Kind::Life105),
    }
}
