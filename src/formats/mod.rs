//! Pattern files: bytes to a [`Pattern`] and back.
//!
//! [`read`] takes RLE, plaintext, dblife, Life 1.05, Life 1.06, macrocell, two-state MCell, apgcodes, any grid of two
//! symbols, lists of pairs and pictures, plain or in gzip or zip, and tells them apart by their content. [`read_with`]
//! also takes [`Choices`], for a file that can be read in more than one way. [`write`](fn@write) gives any [`Format`].
//!
//! ```
//! use lifeboat::formats::{self, Format, ReadOptions};
//!
//! let glider = formats::read(b"#N Glider\nx = 3, y = 3\nbo$2bo$3o!", &ReadOptions::default())?.pattern;
//! assert_eq!(glider.cells.population(), 5);
//! assert_eq!(formats::to_text(&glider, Format::Cells, 1000)?, "!Name: Glider\n.O.\n..O\nOOO\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod choices;
mod codecs;
mod error;
mod format;
mod pattern;
mod reading;
mod writing;

use std::io::Write;

pub use choices::{Choices, Found, PairOrder, Reading};
pub use codecs::picture::{Picture, Shade};
pub use error::{NameError, ReadError, WriteError};
pub use format::Format;
pub use pattern::{About, Opened, Pattern, ReadOptions};
#[doc(hidden)]
pub use reading::decode_text;

pub(crate) use codecs::apgcode::is_apgcode;
pub(crate) use codecs::transcript;
pub(crate) use error::quoted;
pub(crate) use reading::lines::is_blank;
pub(crate) use reading::other_files::is_puzzle;
pub(crate) use writing::{pack_for, write_at_most};

/// The most bytes that are read as one pattern, after unpacking, and so the most that are written.
pub const LARGEST_FILE: u64 = 1 << 30;

/// Reads a pattern in any format, as people save and paste them.
pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Opened, ReadError> {
    read_with(bytes, options, &Choices::default()).map(|found| found.opened)
}

/// The same, with answers to what the file leaves open. If it still has several readings, the error
/// [holds them](ReadError::readings).
pub fn read_with(bytes: &[u8], options: &ReadOptions, choices: &Choices) -> Result<Found, ReadError> {
    reading::read(bytes, options, choices)
}

/// Writes as much of the pattern as the format holds; see [`Format::warnings`]. After an error, `out` may have been
/// given the start of the file.
pub fn write(pattern: &Pattern, format: Format, out: &mut (impl Write + ?Sized)) -> Result<(), WriteError> {
    write_at_most(LARGEST_FILE, pattern, format, &mut &mut *out)
}

/// The same as text, or [`WriteError::TooLarge`] if that would be longer than `max_bytes`.
pub fn to_text(pattern: &Pattern, format: Format, max_bytes: usize) -> Result<String, WriteError> {
    let mut bytes = Vec::new();
    write_at_most(LARGEST_FILE.min(max_bytes as u64), pattern, format, &mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
