//! Finds the pattern in a text, and tells its format from its lines.
//!
//! A header settles the matter wherever it stands, so a title above it may look like anything. Without one, the first
//! line that looks like cells decides.

use crate::formats::ReadError;
use crate::formats::codecs::{apgcode, plaintext, rle, transcript};
use crate::formats::error::quoted;
use crate::formats::reading::lines::{self, Line, Text, find_word, strip_start};

/// Which reader a text is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// `start` is the number of the header's line, or of the first line of cells if there is no header.
    Rle {
        start: usize,
    },
    Plaintext,
    Transcript,
    Life105,
    Life106,
    Macrocell,
    MCell,
    Apgcode,
}

/// How many code blocks of a post are searched, counting those inside others.
const MOST_BLOCKS: usize = 8;

/// The part of the text that holds the pattern, and its kind.
pub fn locate(text: Text<'_>) -> Result<(Text<'_>, Kind), ReadError> {
    refuse_other_files(text)?;
    search(text, &mut { MOST_BLOCKS }).ok_or_else(|| match text.filled_lines().find(|line| !is_comment(line.text)) {
        Some(line) => ReadError::at(
            line.number,
            format!("{} is not RLE, plaintext, Life 1.05 or 1.06, macrocell, MCell or an apgcode", quoted(line.text)),
        ),
        None if text.filled_lines().next().is_some() => ReadError::new("it holds comments, but no pattern"),
        None => ReadError::new("it is empty"),
    })
}

fn refuse_other_files(text: Text) -> Result<(), ReadError> {
    const SNIFFED_BYTES: usize = 512;
    let Some(first) = text.filled_lines().next() else { return Ok(()) };
    let starts = |prefix: &str| strip_start(first.text, prefix).is_some();
    if starts("PK\x03\x04") {
        Err(ReadError::new("this is a zip archive; unpack it, and open a pattern from inside"))
    } else if text.text.bytes().take(SNIFFED_BYTES).any(|byte| byte == 0) {
        Err(ReadError::new("this is not a text file, so it is not a pattern"))
    } else if ["<!", "<?xml", "<html", "<head", "<body", "<meta"].into_iter().any(starts) {
        Err(ReadError::at(
            first.number,
            "this is a web page, not a pattern; save the raw file that it shows or links to",
        ))
    } else if starts("{\\rtf") {
        Err(ReadError::at(first.number, "this is rich text, not a pattern; save it again as plain text"))
    } else if starts("@RULE") {
        Err(ReadError::at(first.number, "this is a rule table, not a pattern, and rule tables are not supported"))
    } else {
        Ok(())
    }
}

fn search<'a>(text: Text<'a>, blocks_left: &mut usize) -> Option<(Text<'a>, Kind)> {
    let (mut guess, mut declared) = (None, None);
    for line in text.filled_lines() {
        if let Some(kind) = header(line) {
            return Some((text, kind));
        }
        if is_comment(line.text) {
            declared = declared.or_else(|| declaration(line.text));
            continue;
        }
        if let Some(block) = (*blocks_left > 0).then(|| code_block(line)).flatten() {
            *blocks_left -= 1;
            if let found @ Some(_) = search(block, blocks_left) {
                return found;
            }
        }
        guess = guess.or_else(|| kind_of_line(line, declared));
    }
    let only_an_end = || text.filled_lines().find(|line| !line.text.starts_with('#')).filter(|line| line.text == "!");
    let empty = || only_an_end().map(|line| Kind::Rle { start: line.number });
    guess.or(declared).or_else(empty).map(|kind| (text, kind))
}

fn is_comment(line: &str) -> bool {
    line.starts_with(['#', '!'])
}

fn header(line: Line) -> Option<Kind> {
    match line.text.as_bytes()[0] {
        b'[' => strip_start(line.text, "[M2]").map(|_| Kind::Macrocell),
        b'#' => strip_start(line.text, "#MCell").map(|_| Kind::MCell),
        b'G' => transcript::heading(line.text).map(|_| Kind::Transcript),
        _ => rle::is_header(line.text).then_some(Kind::Rle { start: line.number }),
    }
}

/// The format that a comment speaks for. Files are often wrong about that, so their cells have the last word.
fn declaration(comment: &str) -> Option<Kind> {
    match strip_start(comment, "#Life").map(str::trim) {
        Some(version) if version.starts_with("1.06") => Some(Kind::Life106),
        Some(version) if version.starts_with("1.05") => Some(Kind::Life105),
        _ => (comment.split_whitespace().next() == Some("#P")).then_some(Kind::Life105),
    }
}

fn kind_of_line(line: Line, declared: Option<Kind>) -> Option<Kind> {
    if plaintext::is_row(line.text) && !rle::starts_runs(line) {
        Some(if declared.is_some() { Kind::Life105 } else { Kind::Plaintext })
    } else if lines::pair(line.text).is_some() {
        Some(Kind::Life106)
    } else if apgcode::is_apgcode(line.text) {
        Some(Kind::Apgcode)
    } else {
        rle::is_data(line.text).then_some(Kind::Rle { start: line.number })
    }
}

/// The inside of the forum `[code]` tags or Markdown fence that opens on this line, if one does.
fn code_block(line: Line<'_>) -> Option<Text<'_>> {
    let (inside, closer) = if line.text.starts_with('`') || line.text.starts_with("~~~") {
        let rest = line.text.trim_start_matches(['`', '~']);
        let fence = &line.text[..(line.text.len() - rest.len()).min(3)];
        let names_a_language = fence.len() == 3 && rest.trim().bytes().all(|b| b.is_ascii_alphanumeric());
        (if names_a_language { line.after() } else { line.from(rest) }, fence)
    } else {
        let tag = line.text.contains('[').then(|| find_word(line.text, "[code")).flatten()?;
        (line.from(line.text[tag..].split_once(']')?.1), "[/code]")
    };
    let end = find_word(inside.text, closer).unwrap_or(inside.text.len());
    Some(Text { text: &inside.text[..end], ..inside })
}
