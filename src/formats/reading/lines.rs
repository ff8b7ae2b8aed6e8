//! Splits a text into numbered lines, which may end in LF, CRLF or CR.

use crate::life::{Cell, Rect};

/// A part of a file, with the number of its first line.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    pub text: &'a str,
    pub first_line: usize,
}

/// One line, without its line break.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: usize,
    /// As it stands in the file.
    pub raw: &'a str,
    /// Without the blanks at either end.
    pub text: &'a str,
    /// The line and all that follows it.
    onwards: &'a str,
}

impl<'a> Text<'a> {
    /// A whole file, without the padding and end-of-file marks that old systems add.
    pub fn new(text: &'a str) -> Self {
        Self { text: text.trim_end_matches(['\0', '\x1a']), first_line: 1 }
    }

    pub fn lines(self) -> impl Iterator<Item = Line<'a>> + Clone {
        let (mut rest, mut number) = (self.text, self.first_line - 1);
        std::iter::from_fn(move || {
            let onwards = Some(rest).filter(|rest| !rest.is_empty())?;
            let (raw, tail) = rest.split_at(rest.bytes().position(|b| b == b'\n' || b == b'\r').unwrap_or(rest.len()));
            // A Windows file that was converted to Windows line breaks again has two returns before each new line.
            let ending = match tail.as_bytes() {
                [b'\r', b'\r', b'\n', ..] => 3,
                [b'\r', b'\n', ..] => 2,
                bytes => bytes.len().min(1),
            };
            (rest, number) = (&tail[ending..], number + 1);
            Some(Line { number, raw, text: raw.trim_matches(is_blank), onwards })
        })
    }

    /// The lines that are not blank.
    pub fn filled_lines(self) -> impl Iterator<Item = Line<'a>> + Clone {
        self.lines().filter(|line| !line.text.is_empty())
    }

    /// The text from this byte on. It counts the lines before that byte, so it takes time.
    pub fn skip(self, bytes: usize) -> Self {
        let (before, text) = self.text.split_at(bytes);
        let lines = Self { text: before, ..self }.lines().count();
        let unfinished = !before.is_empty() && !before.ends_with(['\r', '\n']);
        Self { text, first_line: self.first_line + lines - usize::from(unfinished) }
    }
}

impl<'a> Line<'a> {
    /// All the text from `part` on, which must be a slice of this line.
    pub fn from(&self, part: &str) -> Text<'a> {
        let start = part.as_ptr().addr() - self.onwards.as_ptr().addr();
        Text { text: &self.onwards[start..], first_line: self.number }
    }

    /// The same line, with `text` standing for what it holds.
    pub fn with_text(self, text: &'a str) -> Self {
        Self { text, ..self }
    }

    /// All the text after this line's last character.
    pub fn after(&self) -> Text<'a> {
        self.from(&self.raw[self.raw.len()..])
    }
}

/// White space, and the invisible characters that copying from a web page or joining files leaves behind.
pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{ad}')
}

/// Whether the line starts with a comment's mark.
pub fn is_comment(line: &str) -> bool {
    line.starts_with(['#', '!'])
}

/// What follows `prefix`, if the text starts with that in any case.
pub fn strip_start<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// Where the ASCII `word` first stands in the text, in any case.
pub fn find_word(text: &str, word: &str) -> Option<usize> {
    text.as_bytes().windows(word.len()).position(|window| window.eq_ignore_ascii_case(word.as_bytes()))
}

fn is_separator(c: char) -> bool {
    is_blank(c) || matches!(c, ',' | ';' | '(' | ')')
}

/// A whole number, whose minus sign may be that of a word processor.
pub fn whole_number(word: &str) -> Option<i64> {
    match word.strip_prefix(['−', '–']) {
        Some(size) => size.parse::<i64>().ok()?.checked_neg(),
        None => word.parse().ok(),
    }
}

/// The cell that the text names, if it is just two whole numbers, and they are on the plane.
pub fn pair(text: &str) -> Option<Cell> {
    let mut numbers = text.split(is_separator).filter(|word| !word.is_empty()).map(whole_number);
    let cell = Cell::new(numbers.next()??, numbers.next()??);
    (numbers.next().is_none() && Rect::PLANE.contains(cell)).then_some(cell)
}
