//! The formats that can be written, and what each of them holds.

use std::fmt;

use super::{About, Pattern};
use crate::life::{Cell, Snapshot};

/// A file format that can be written as well as read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding, the usual way to share a pattern. It holds everything.
    #[default]
    Rle,
    /// Plaintext: a picture in `.` and `O`. It holds neither position nor generation.
    Cells,
    /// Life 1.05: blocks of `.` and `*`. It holds no generation.
    Life105,
    /// Life 1.06: a line for each cell. It holds only cells and rule.
    Life106,
    /// Golly's tree of repeated squares, for very large patterns. It holds everything.
    Macrocell,
}

impl Format {
    /// Every format, the most usual first.
    pub const ALL: [Self; 5] = [Self::Rle, Self::Cells, Self::Life105, Self::Life106, Self::Macrocell];

    /// The usual ending of a file's name, without its dot.
    pub const fn extension(self) -> &'static str {
        match self {
            Self::Rle => "rle",
            Self::Cells => "cells",
            Self::Life105 | Self::Life106 => "lif",
            Self::Macrocell => "mc",
        }
    }

    /// The format that a file's name asks for, whether or not `.gz` follows.
    pub fn for_file_name(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        match name.strip_suffix(".gz").unwrap_or(&name).rsplit_once('.')?.1 {
            "life" => Some(Self::Life105),
            extension => Self::ALL.into_iter().find(|format| format.extension() == extension),
        }
    }

    /// What the pattern has and this format cannot hold, as a sentence for the user.
    pub fn leaves_out(self, pattern: &Pattern) -> Option<String> {
        let moved = pattern.cells.bounds().is_some_and(|bounds| bounds.top_left() != Cell::default());
        let lost = [
            ("name, author and comments", self == Self::Life106 && pattern.about != About::default()),
            ("position", self == Self::Cells && (moved || !pattern.topology.is_unbounded())),
            ("generation", !matches!(self, Self::Rle | Self::Macrocell) && pattern.generation != 0),
        ];
        let lost: Vec<&str> = lost.into_iter().filter_map(|(what, lost)| lost.then_some(what)).collect();
        (!lost.is_empty()).then(|| format!("{self} does not keep the pattern's {}", lost.join(", or its ")))
    }

    /// A length that the file cannot be shorter than, found without writing it.
    pub(super) fn least_bytes(self, cells: &Snapshot) -> u128 {
        let Some(bounds) = cells.bounds() else { return 0 };
        match self {
            // Every row with a live cell takes a run and a `$`.
            Self::Rle => cells.population() / u128::from(bounds.width) * 2,
            Self::Cells => bounds.area(),
            Self::Life105 => cells.population(),
            Self::Life106 => cells.population().saturating_mul("0 0\n".len() as u128),
            Self::Macrocell => 0,
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Rle => "RLE",
            Self::Cells => "plaintext",
            Self::Life105 => "Life 1.05",
            Self::Life106 => "Life 1.06",
            Self::Macrocell => "macrocell",
        })
    }
}
