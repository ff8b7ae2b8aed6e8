//! Pattern files: bytes to a [`Pattern`] and back.
//!
//! [`read`] takes RLE, plaintext, Life 1.05, Life 1.06, macrocell, two-state MCell and apgcodes, gzipped or not, and
//! tells them apart by their content. [`write`](fn@write) gives any [`Format`].
//!
//! ```
//! use lifeboat::formats::{self, Format, ReadOptions};
//!
//! let glider = formats::read(b"#N Glider\nx = 3, y = 3\nbo$2bo$3o!", &ReadOptions::default())?.pattern;
//! assert_eq!(glider.cells.population(), 5);
//! assert_eq!(formats::to_text(&glider, Format::Cells, 1000)?, "!Name: Glider\n.O.\n..O\nOOO\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod apgcode;
mod asides;
mod capped;
mod decode;
mod detect;
mod draft;
mod error;
mod format;
mod life105;
mod life106;
mod lines;
mod macrocell;
mod macrocell_header;
mod mcell;
mod pattern;
mod plaintext;
mod rle;
mod states;
pub(crate) mod transcript;

use std::io::{self, BufWriter, Write};
use std::path::Path;

use flate2::write::GzEncoder;

#[doc(hidden)]
pub use decode::decode_text;
pub use error::{ReadError, WriteError};
pub use format::Format;
pub use pattern::{About, Opened, Pattern, ReadOptions};

pub(crate) use apgcode::is_apgcode;
pub(crate) use error::quoted;
pub(crate) use lines::is_blank;

use detect::Kind;
use draft::Draft;
use lines::Text;

/// The most bytes that are read as one pattern, after unpacking, and so the most that are written.
pub const LARGEST_FILE: u64 = 1 << 30;

/// Reads a pattern in any format, as people save and paste them.
pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Opened, ReadError> {
    let bytes = decode::unpack(bytes)?;
    let text = decode_text(&bytes);
    let (text, kind) = detect::locate(Text::new(&text))?;
    let draft = Draft::new(options);
    match kind {
        Kind::Rle { start } => rle::read(text, start, draft),
        Kind::Plaintext => plaintext::read(text, draft),
        Kind::Transcript => transcript::read(text, draft),
        Kind::Life105 => life105::read(text, draft),
        Kind::Life106 => life106::read(text, draft),
        Kind::Macrocell => macrocell_header::read(text, draft),
        Kind::MCell => mcell::read(text, draft),
        Kind::Apgcode => apgcode::read(text, draft),
    }
}

/// Writes as much of the pattern as the format holds; see [`Format::leaves_out`]. After an error, `out` may have been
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

/// Has `fill` write to `out`, through gzip if the file's name ends in `.gz`.
pub(crate) fn pack_for(
    path: &Path,
    out: &mut dyn Write,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz")) {
        return fill(out);
    }
    let mut packer = GzEncoder::new(out, flate2::Compression::default());
    fill(&mut packer).and_then(|()| packer.try_finish())
}

pub(crate) fn write_at_most(
    max_bytes: u64,
    pattern: &Pattern,
    format: Format,
    out: &mut dyn Write,
) -> Result<(), WriteError> {
    const BUFFER: usize = 1 << 16;
    let too_large = WriteError::TooLarge { format, max_bytes };
    if format.least_bytes(&pattern.cells) > u128::from(max_bytes) {
        return Err(too_large);
    }
    let mut out = BufWriter::with_capacity(BUFFER, capped::Capped::new(out, max_bytes));
    let written = match format {
        Format::Rle => rle::write(pattern, &mut out),
        Format::Cells => plaintext::write(pattern, &mut out),
        Format::Life105 => life105::write(pattern, &mut out),
        Format::Life106 => life106::write(pattern, &mut out),
        Format::Macrocell => macrocell_header::write(pattern, &mut out),
    };
    written.and_then(|()| out.flush()).map_err(|error| if out.get_ref().is_full() { too_large } else { error.into() })
}
