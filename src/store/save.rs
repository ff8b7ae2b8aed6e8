//! One saved board. It is gzip, whose checksum shows any damage, around:
//!
//! ```text
//! lifeboat board 1
//! {"name":"Acorn","generation":40,...}     the Summary, for lists
//! {"board":{"rule":"B3/S23",...},...}      all else but the cells
//! the cells of the board and of its start, as `cells` writes them
//! ```

use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};

use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Unreadable, cells, check_version};
use crate::editing::Document;
use crate::formats::{About, Pattern};
use crate::life::{GENERATION_LIMIT, Snapshot, parse_rule};

/// The version of boards that this program writes, and the newest that it reads.
const VERSION: u32 = 1;
const SIGNATURE: &str = "lifeboat board ";
/// The most characters of a name in a summary.
const LONGEST_NAME: usize = 80;
/// Far more than a pattern's comments can take.
const LONGEST_LINE: u64 = 64 << 20;

/// A board as the player left it.
#[derive(Clone, Debug, PartialEq)]
pub struct Save {
    pub board: Pattern,
    /// What "back to the start" returns to. It has the board's name and comments.
    pub start: Pattern,
    /// Whether it holds work that is in no file.
    pub edited: bool,
    pub camera: Camera,
}

/// Where the player was looking.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Camera {
    /// The x and y of the cell in the middle of the window.
    pub centre: (i64, i64),
    /// How far into that cell the middle is.
    pub fraction: (f64, f64),
    /// Points a cell.
    pub zoom: f64,
}

/// What a list of saves shows of each.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    pub name: Option<String>,
    pub generation: u64,
    pub population: u128,
    /// Whether it holds cells that the player placed and that are in no file.
    pub unsaved: bool,
}

#[derive(Serialize, Deserialize)]
struct Details {
    board: Setting,
    start: Setting,
    name: Option<String>,
    author: Option<String>,
    comments: Vec<String>,
    edited: bool,
    camera: Camera,
}

#[derive(Serialize, Deserialize)]
struct Setting {
    rule: String,
    generation: u64,
}

impl Setting {
    fn of(pattern: &Pattern) -> Self {
        Self { rule: pattern.rule_text(), generation: pattern.generation }
    }

    fn with(self, cells: Snapshot, about: About) -> Result<Pattern, Unreadable> {
        let rule = parse_rule(&self.rule).ok().filter(|_| self.generation <= GENERATION_LIMIT);
        let (rule, topology) = rule.ok_or(Unreadable::Damaged)?;
        Ok(Pattern { cells, rule, topology: topology.unwrap_or_default(), generation: self.generation, about })
    }
}

impl Save {
    pub fn of(board: &Document, camera: Camera) -> Self {
        Self { board: board.pattern(), start: board.start(), edited: board.is_edited(), camera }
    }

    pub fn summary(&self) -> Summary {
        Summary {
            name: self.board.about.name.as_ref().map(|name| name.chars().take(LONGEST_NAME).collect()),
            generation: self.board.generation,
            population: self.board.cells.population(),
            unsaved: self.edited && !(self.board.cells.is_empty() && self.start.cells.is_empty()),
        }
    }

    pub(super) fn encode(&self) -> io::Result<Vec<u8>> {
        let About { name, author, comments } = self.board.about.clone();
        let (board, start) = (Setting::of(&self.board), Setting::of(&self.start));
        let details = Details { board, start, name, author, comments, edited: self.edited, camera: self.camera };
        let mut out = BufWriter::new(GzEncoder::new(Vec::new(), Compression::fast()));
        writeln!(out, "{SIGNATURE}{VERSION}\n{}", serde_json::to_string(&self.summary())?)?;
        writeln!(out, "{}", serde_json::to_string(&details)?)?;
        cells::write(&[&self.board.cells, &self.start.cells], &mut out)?;
        out.into_inner()?.finish()
    }

    /// Board and start may each take `max_memory` bytes.
    pub(super) fn decode(bytes: &[u8], max_memory: u64) -> Result<Self, Unreadable> {
        let mut source = BufReader::new(GzDecoder::new(bytes));
        read_summary(&mut source)?;
        let Details { board, start, name, author, comments, edited, camera } = read_json(&mut source)?;
        let about = About { name, author, comments };
        let mut cells = cells::Reader::new(&mut source, max_memory.saturating_mul(2));
        let board = board.with(cells.snapshot()?, about.clone())?;
        let start = start.with(cells.snapshot()?, about)?;
        // Reading on to the end is what tests the checksum.
        match source.fill_buf() {
            Ok([]) => Ok(Self { board, start, edited, camera }),
            _ => Err(Unreadable::Damaged),
        }
    }
}

impl Summary {
    /// This many bytes from the start of a save hold its summary.
    pub(super) const BYTES: usize = 4096;

    pub(super) fn decode(start: &[u8]) -> Result<Self, Unreadable> {
        read_summary(&mut BufReader::new(GzDecoder::new(start)))
    }
}

fn read_summary(source: &mut impl BufRead) -> Result<Summary, Unreadable> {
    let version = read_line(source)?.strip_prefix(SIGNATURE).and_then(|version| version.trim_end().parse().ok());
    check_version(version, VERSION)?;
    read_json(source)
}

fn read_json<T: DeserializeOwned>(source: &mut impl BufRead) -> Result<T, Unreadable> {
    serde_json::from_str(&read_line(source)?).map_err(|_| Unreadable::Damaged)
}

fn read_line(source: &mut impl BufRead) -> Result<String, Unreadable> {
    let mut line = String::new();
    source.take(LONGEST_LINE).read_line(&mut line).map_err(|_| Unreadable::Damaged)?;
    Ok(line)
}
