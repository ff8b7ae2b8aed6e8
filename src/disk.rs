//! Pattern files on disk. A file is replaced whole or not at all, and every message names it.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::formats::{self, Format, LARGEST_FILE, NameError, Pattern, WriteError};

/// The bytes of a file that is not too large to be a pattern.
pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    match file.metadata()?.len() {
        size @ ..=LARGEST_FILE => read_all(file, size),
        _ => Err(io::Error::other("it is larger than 1 GiB, the most that can be read")),
    }
}

/// Reads to the end, or just far enough to show that there is too much for a pattern.
pub fn read_all(source: impl Read, expected_size: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(expected_size as usize)?;
    source.take(LARGEST_FILE + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The format in which to save under this name; see [`Format::for_saving`].
pub fn format_for(path: &Path) -> Result<Format, NameError> {
    Format::for_saving(&path.file_name().unwrap_or_default().to_string_lossy())
}

/// Saves in `format`, or else in the one that the name asks for. A name that ends in `.gz` gets gzip.
pub fn save_pattern(path: &Path, pattern: &Pattern, format: Option<Format>) -> Result<(), String> {
    save_pattern_unless(&|| false, path, pattern, format)
}

/// The same, but asks `stop` after every 64 KiB. Once that says so, it gives up, and leaves the folder as it was.
pub fn save_pattern_unless(
    stop: &dyn Fn() -> bool,
    path: &Path,
    pattern: &Pattern,
    format: Option<Format>,
) -> Result<(), String> {
    let save = || {
        let format = format.map_or_else(|| format_for(path), Ok).map_err(io::Error::other)?;
        let write = |out: &mut dyn Write| {
            let written = formats::write(pattern, format, &mut Stoppable { out, stop });
            written.map_err(|error| if let WriteError::Io(error) = error { error } else { io::Error::other(error) })
        };
        write_whole(path, |out| formats::pack_for(path, out, write))
    };
    save().map_err(|error| format!("{} was not saved: {error}", path.display()))
}

/// A writer that fails once `stop` says so.
pub struct Stoppable<'a, W> {
    pub out: W,
    pub stop: &'a dyn Fn() -> bool,
}

impl<W: Write> Write for Stoppable<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if (self.stop)() { Err(io::Error::other("interrupted")) } else { self.out.write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Has `fill` write a new file beside `path`, and puts that in its place only if all went well. A file that is there
/// already keeps its permissions, and a link keeps pointing at it. Devices and pipes are written to directly.
pub fn write_whole(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let fill_file = |file: &File| {
        let mut out = BufWriter::new(file);
        fill(&mut out).and_then(|()| out.flush())
    };
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(is_device) {
        return fill_file(&File::create(path)?);
    }
    let (new, path) = new_file_for(path)?;
    if let Some(metadata) = existing {
        // A file system without permissions, such as FAT, may also answer that the change is not permitted.
        match if_supported(new.as_file().set_permissions(metadata.permissions())) {
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {}
            result => result?,
        }
    }
    fill_file(new.as_file())?;
    if_supported(new.as_file().sync_all())?;
    new.persist(path).map(drop).map_err(|failure| failure.error)
}

/// The result, but with "not supported" counted as success. Network shares answer that to `fsync` and `fchmod`, and
/// the file is whole without either.
fn if_supported(result: io::Result<()>) -> io::Result<()> {
    /// The codes for it that have no [`io::ErrorKind`]: `ERROR_INVALID_FUNCTION` and `ERROR_NOT_SUPPORTED` on Windows,
    /// `ENOTTY` and `ENOTSUP` on macOS, and `ENOTTY` and the kernel's own `ENOTSUPP` on Linux.
    const CODES: [i32; 2] = if cfg!(windows) {
        [1, 50]
    } else if cfg!(target_os = "macos") {
        [25, 45]
    } else {
        [25, 524]
    };
    result.or_else(|error| {
        let has_code = error.raw_os_error().is_some_and(|code| CODES.contains(&code));
        let has_kind = matches!(error.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput);
        if has_code || has_kind { Ok(()) } else { Err(error) }
    })
}

/// Whether [`write_whole`] could put a file there. It leaves nothing behind.
pub fn check_place(path: &Path) -> io::Result<()> {
    if fs::metadata(path).as_ref().is_ok_and(is_device) { Ok(()) } else { new_file_for(path).map(drop) }
}

fn is_device(metadata: &fs::Metadata) -> bool {
    !metadata.is_file() && !metadata.is_dir()
}

/// An empty file beside the one that `path` leads to, and that one's own path.
fn new_file_for(path: &Path) -> io::Result<(NamedTempFile, PathBuf)> {
    if path.is_dir() {
        return Err(io::Error::new(io::ErrorKind::IsADirectory, "it is a folder"));
    } else if fs::metadata(path).is_ok_and(|metadata| metadata.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().filter(|folder| folder.is_dir());
    let folder = folder.ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, "its folder does not exist"))?;
    let new = tempfile::Builder::new().prefix(".lifeboat-").make_in(folder, |path| File::create_new(path))?;
    Ok((new, path))
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn only_not_supported_is_passed_over() {
        const ENOSYS: i32 = 38;
        const EOPNOTSUPP: i32 = 95;
        const EIO: i32 = 5;
        const ENOSPC: i32 = 28;
        let passes = |code| if_supported(Err(io::Error::from_raw_os_error(code))).is_ok();
        assert_eq!([ENOSYS, EOPNOTSUPP, EIO, ENOSPC].map(passes), [true, true, false, false]);
        // This device has no `fsync`.
        let synced = File::create("/dev/null").unwrap().sync_all();
        assert!(synced.is_err() && if_supported(synced).is_ok());
    }
}
