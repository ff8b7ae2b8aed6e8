//! The steps of reading that all formats share: unpack the bytes, decode the text, detect the format, call its reader.

mod detect;
pub mod lines;
pub mod metadata;
pub mod states;
pub mod stray_lines;
mod unpack;

use std::borrow::Cow;

use super::codecs::{apgcode, life105, life106, macrocell, mcell, plaintext, rle, transcript};
use super::{Opened, ReadError, ReadOptions};
use detect::Kind;
use lines::Text;
use metadata::Metadata;

pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Opened, ReadError> {
    let bytes = unpack::unpack(bytes)?;
    let text = decode_text(&bytes);
    let (text, kind) = detect::locate(Text::new(&text))?;
    let metadata = Metadata::new(options);
    match kind {
        Kind::Rle { start } => rle::read(text, start, metadata),
        Kind::Plaintext => plaintext::read(text, metadata),
        Kind::Transcript => transcript::read(text, metadata),
        Kind::Life105 => life105::read(text, metadata),
        Kind::Life106 => life106::read(text, metadata),
        Kind::Macrocell => macrocell::read(text, metadata),
        Kind::MCell => mcell::read(text, metadata),
        Kind::Apgcode => apgcode::read(text, metadata),
    }
}

/// The text of UTF-8 bytes, or of UTF-16 that starts with a byte-order mark. Any other byte becomes U+FFFD.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}
