//! Where a command gets its pattern: a file, standard input, a built-in name or an apgcode.

use std::io::{self, IsTerminal};
use std::path::Path;

use super::Failure;
use super::progress::tell;
use crate::formats::{self, Opened, Pattern, ReadOptions};
use crate::life::parse_rule;
use crate::play::puzzles::{self, Puzzle};
use crate::{catalog, disk};

#[derive(clap::Args)]
pub(super) struct Source {
    /// A file, - for standard input, a built-in name (glider) or an apgcode (xq4_153)
    pub pattern: String,
    /// Use this rule, not the pattern's own: B36/S23, HighLife, B3/S23:T100,100
    #[arg(long)]
    pub rule: Option<String>,
}

impl Source {
    /// Reads the pattern, and prints any warnings on standard error.
    pub fn open(&self, max_memory: u64) -> Result<Pattern, Failure> {
        let opened = open(&self.pattern, self.rule.as_deref(), max_memory)?;
        for note in &opened.notes {
            tell(format_args!("lifeboat: warning: {}: {note}", name(&self.pattern)));
        }
        Ok(opened.pattern)
    }
}

/// Reads what a PATTERN argument names. A file comes before a built-in pattern of the same name.
pub fn open(pattern: &str, rule: Option<&str>, max_memory: u64) -> Result<Opened, Failure> {
    let options = ReadOptions { rule: rule.map(parse_rule).transpose()?, max_memory };
    let named = |error: &dyn std::error::Error| Failure::new(format!("{}: {error}", name(pattern)));
    let read = |bytes: &[u8]| formats::read(bytes, &options).map_err(|error| named(&error));
    let path = Path::new(pattern);
    if pattern == "-" {
        if io::stdin().is_terminal() {
            tell("Paste a pattern, then end the input (Ctrl+D; on Windows, Ctrl+Z and Enter).");
        }
        read(&disk::read_all(io::stdin().lock(), 0).map_err(|error| named(&error))?)
    } else if path.exists() && !path.is_dir() {
        disk::open_pattern(path, &options).map_err(Failure::new)
    } else if let Some(entry) = catalog::find(pattern) {
        read(entry.text().as_bytes())
    } else if formats::is_apgcode(pattern) {
        read(pattern.as_bytes())
    } else if path.is_dir() {
        Err(Failure::new(format!("{pattern} is a folder, not a pattern")))
    } else {
        let hint = catalog::suggest(pattern).map(|entry| format!("; did you mean {}?", entry.id)).unwrap_or_default();
        Err(Failure::new(format!("there is no file or built-in pattern called \"{pattern}\"{hint}")))
    }
}

/// The puzzle in the file that a PATTERN argument names, if it names such a file.
pub fn puzzle(pattern: &str) -> Result<Option<Puzzle>, Failure> {
    let is_small =
        std::fs::metadata(pattern).is_ok_and(|file| file.is_file() && file.len() <= puzzles::LARGEST_FILE as u64);
    let bytes = is_small.then(|| std::fs::read(pattern).ok()).flatten().filter(|bytes| puzzles::is_puzzle(bytes));
    bytes.map(|bytes| puzzles::read(&bytes).map_err(|error| Failure::new(format!("{pattern}: {error}")))).transpose()
}

fn name(pattern: &str) -> &str {
    if pattern == "-" { "standard input" } else { pattern }
}
