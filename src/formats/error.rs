//! What can go wrong in reading and writing.

use std::fmt::{self, Display};
use std::io;

use super::Format;
use crate::count;
use crate::life::Limit;

/// Why bytes could not be read as a pattern. It displays as `line 3: cause`; put the file's name in front.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    line: Option<usize>,
    cause: String,
}

impl ReadError {
    pub(super) fn new(cause: impl Display) -> Self {
        Self { line: None, cause: cause.to_string() }
    }

    pub(super) fn at(line: usize, cause: impl Display) -> Self {
        Self { line: Some(line), cause: cause.to_string() }
    }

    /// The line at fault, counted from 1, if the fault has one.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.cause),
            None => f.write_str(&self.cause),
        }
    }
}

impl std::error::Error for ReadError {}

impl From<Limit> for ReadError {
    fn from(limit: Limit) -> Self {
        Self::new(limit)
    }
}

/// The start of some text, in quotes and safe to print in a message.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    let start: String = text.chars().take(LONGEST).map(|c| if c.is_control() { ' ' } else { c }).collect();
    format!("\"{start}{}\"", if text.chars().nth(LONGEST).is_some() { "..." } else { "" })
}

/// Why a pattern could not be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The file would be longer than is allowed.
    #[error("as {format}, this pattern takes more than {} bytes{}", count::grouped(u128::from(*max_bytes)), advice(*format))]
    TooLarge {
        /// The format that was asked for.
        format: Format,
        /// The most that was allowed.
        max_bytes: u64,
    },
    /// The output failed.
    #[error("{0}")]
    Io(#[from] io::Error),
}

fn advice(format: Format) -> &'static str {
    if format == Format::Macrocell { "" } else { "; macrocell (.mc) holds large patterns in little space" }
}
