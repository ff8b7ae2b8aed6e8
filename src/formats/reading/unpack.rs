//! Unpacks gzip, within the limit on a file's size.

use std::borrow::Cow;
use std::io::{self, Read};

use flate2::bufread::GzDecoder;

use crate::formats::{LARGEST_FILE, ReadError};

const GZIP: &[u8] = b"\x1f\x8b";
/// This much is unpacked without a question.
const TRUSTED_BYTES: u64 = 64 << 20;
/// Past that, data that grows more than this many times is taken for a bomb.
const HIGHEST_RATIO: u64 = 100;

/// The bytes, unpacked if they are gzip. A download that was packed a second time on its way is unpacked twice.
pub fn unpack(bytes: &[u8]) -> Result<Cow<'_, [u8]>, ReadError> {
    if bytes.len() as u64 > LARGEST_FILE {
        return Err(ReadError::new(TOO_LARGE));
    }
    let mut bytes = Cow::Borrowed(bytes);
    for _ in 0..2 {
        if bytes.starts_with(GZIP) {
            bytes = Cow::Owned(gunzip(&bytes)?);
        }
    }
    Ok(bytes)
}

const TOO_LARGE: &str = "it holds more than 1 GiB, the most that can be read";

/// Large data is measured before any memory is spent on it.
fn gunzip(packed: &[u8]) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    let length = inflate(packed, |piece, length| {
        if length <= TRUSTED_BYTES {
            bytes.extend_from_slice(piece);
        }
    })?;
    if length > TRUSTED_BYTES {
        bytes = Vec::new();
        bytes
            .try_reserve_exact(length as usize)
            .map_err(|_| ReadError::new("there is not enough memory to unpack it"))?;
        inflate(packed, |piece, _| bytes.extend_from_slice(piece))?;
    }
    Ok(bytes)
}

/// Hands over each piece with the length so far, and returns the whole length. Whatever follows the last of the
/// gzip members is ignored, as `gzip` does.
fn inflate(packed: &[u8], mut take: impl FnMut(&[u8], u64)) -> Result<u64, ReadError> {
    let (mut piece, mut length) = (vec![0; 1 << 16], 0);
    let mut member = GzDecoder::new(packed);
    loop {
        let count = member.read(&mut piece).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => ReadError::new("the gzip data is cut off; download or copy the file again"),
            _ => ReadError::new(format!("the gzip data is cut off or damaged ({error})")),
        })?;
        let rest: &[u8] = member.get_ref();
        length += count as u64;
        if length > LARGEST_FILE {
            return Err(ReadError::new(TOO_LARGE));
        } else if length > TRUSTED_BYTES.max((packed.len() - rest.len()) as u64 * HIGHEST_RATIO) {
            return Err(ReadError::new(format!(
                "the gzip data unpacks to over 64 MiB, and to over {HIGHEST_RATIO} times its size; \
                 if it really is a pattern, unpack it first"
            )));
        }
        match count {
            0 if rest.starts_with(GZIP) => member = GzDecoder::new(rest),
            0 => return Ok(length),
            _ => take(&piece[..count], length),
        }
    }
}
