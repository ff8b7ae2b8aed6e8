//! One zip file that holds all that the game has stored, to keep safe or to take to another machine.
//!
//! ```text
//! lifeboat-backup.json     {"version":1}
//! settings.json
//! boards/board-….gz
//! library/My pattern.rle
//! ```

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read, Write};
use std::sync::Arc;

use serde_json::{Value, json};
use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::settings::{self, Settings};
use super::storage::add_file;
use super::{SavedBoards, Storage, Unreadable, check_version};
use crate::count::grouped;

/// The version of backups that this program writes, and the newest that it reads.
const VERSION: u32 = 1;
/// The file that marks a zip as a backup, and gives its version.
const MANIFEST: &str = "lifeboat-backup.json";
const BOARDS: &str = "boards/";
const LIBRARY: &str = "library/";

/// The most bytes that the files of a backup may add up to, unpacked.
pub const LARGEST_CONTENT: u64 = 512 << 20;
/// The most files in a backup.
pub const MOST_FILES: usize = 10_000;

/// File contents by their paths in the zip.
type Files = BTreeMap<String, Vec<u8>>;

/// The three places where the game stores things.
#[derive(Clone)]
pub struct Storages {
    pub boards: Arc<dyn Storage>,
    pub settings: Arc<dyn Storage>,
    pub library: Arc<dyn Storage>,
}

/// What [`restore`] did. Nothing that was there already is counted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Restored {
    pub boards: usize,
    /// Boards that were not added, because the list of saved boards is full and another would have been pushed out.
    pub boards_left_out: usize,
    pub patterns: usize,
    /// Whether settings were added. If so, the game should load them again.
    pub settings: bool,
    /// Sentences for the player, about stored settings that were found damaged.
    pub messages: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum BackupError {
    #[error("this zip file is not a Lifeboat backup: it has no {MANIFEST}")]
    NoManifest,
    #[error("this backup was made by a newer Lifeboat")]
    Newer,
    #[error("this backup is damaged or cut short: {0}")]
    Damaged(String),
    #[error("a backup can hold at most {} MiB and {} files", LARGEST_CONTENT >> 20, grouped(MOST_FILES as u128))]
    TooLarge,
    #[error("{place} cannot be read: {cause}")]
    Read { place: String, cause: io::Error },
    #[error("the backup was only partly restored, because {place} cannot be written: {cause}")]
    Write { place: String, cause: io::Error },
    #[error("the backup cannot be packed: {0}")]
    Pack(ZipError),
}

/// Whether the bytes are meant as a backup. It may still be damaged.
pub fn is_backup(bytes: &[u8]) -> bool {
    /// The name of a zip's first file starts at this byte.
    const FIRST_NAME: usize = 30;
    // A backup that was cut short has lost the list of files at its end, but it still begins with its manifest.
    let begins_with_manifest = || bytes.get(FIRST_NAME..).is_some_and(|rest| rest.starts_with(MANIFEST.as_bytes()));
    let lists_manifest = || ZipArchive::new(Cursor::new(bytes)).is_ok_and(|zip| root_folder(&zip).is_some());
    bytes.starts_with(b"PK") && (begins_with_manifest() || lists_manifest())
}

/// The backup of all that is stored now. Flush the autosave first.
pub fn pack(storages: &Storages) -> Result<Vec<u8>, BackupError> {
    let manifest = json!({"version": VERSION}).to_string().into_bytes();
    let (mut files, mut allowance) = (Files::new(), Allowance::default());
    allowance.spend(manifest.len())?;
    collect(&*storages.boards, BOARDS, |_| true, &mut files, &mut allowance)?;
    collect(&*storages.library, LIBRARY, |_| true, &mut files, &mut allowance)?;
    collect(&*storages.settings, "", |name| name == settings::NAME, &mut files, &mut allowance)?;
    zipped([(MANIFEST.to_owned(), manifest)].into_iter().chain(files)).map_err(BackupError::Pack)
}

/// Adds what a backup holds to what is stored, and changes or removes nothing that is there. A damaged backup adds
/// nothing, and restoring one twice adds nothing the second time.
pub fn restore(bytes: &[u8], storages: &Storages) -> Result<Restored, BackupError> {
    let files = unzipped(bytes)?;
    let values = files.get(settings::NAME).map(|bytes| settings::decode(bytes)).transpose();
    let values = values.map_err(|cause| unreadable(settings::NAME, cause))?.unwrap_or_default();
    let failed = |storage: &dyn Storage, cause| BackupError::Write { place: storage.place(), cause };

    let mut restored = Restored::default();
    let added = Settings::new(storages.settings.clone()).add_missing(&values, &mut restored.messages);
    restored.settings = added.map_err(|cause| failed(&*storages.settings, cause))?;
    for (name, bytes) in in_folder(&files, LIBRARY) {
        let added = add_file(&*storages.library, &name, bytes).map_err(|cause| failed(&*storages.library, cause))?;
        restored.patterns += usize::from(added);
    }
    let added = SavedBoards::new(storages.boards.clone(), 0).add_missing(in_folder(&files, BOARDS).collect());
    (restored.boards, restored.boards_left_out) = added.map_err(|cause| failed(&*storages.boards, cause))?;
    Ok(restored)
}

/// What is left of a backup's limits. Packing and restoring count alike, so every backup made can be restored.
struct Allowance {
    bytes: u64,
    files: usize,
}

impl Default for Allowance {
    fn default() -> Self {
        Self { bytes: LARGEST_CONTENT, files: MOST_FILES }
    }
}

impl Allowance {
    /// Counts one file of this size.
    fn spend(&mut self, size: impl TryInto<u64>) -> Result<(), BackupError> {
        let bytes = size.try_into().ok().and_then(|size| self.bytes.checked_sub(size));
        (self.bytes, self.files) = bytes.zip(self.files.checked_sub(1)).ok_or(BackupError::TooLarge)?;
        Ok(())
    }
}

/// Adds a storage's wanted files to `files`, under `folder`.
fn collect(
    storage: &dyn Storage,
    folder: &str,
    is_wanted: impl Fn(&str) -> bool,
    files: &mut Files,
    allowance: &mut Allowance,
) -> Result<(), BackupError> {
    /// A save that is replaced between listing and reading has a new name, so the storage is then listed again.
    const MOST_LISTINGS: usize = 5;
    let failed = |cause| BackupError::Read { place: storage.place(), cause };
    for _ in 0..MOST_LISTINGS {
        let mut is_complete = true;
        for name in storage.names().map_err(failed)? {
            let path = format!("{folder}{name}");
            if is_hidden(&name) || !is_wanted(&name) || files.contains_key(&path) {
                continue;
            }
            match storage.read(&name, allowance.bytes as usize + 1) {
                Ok(bytes) => {
                    allowance.spend(bytes.len())?;
                    files.insert(path, bytes);
                }
                Err(cause) if cause.kind() == io::ErrorKind::NotFound => is_complete = false,
                Err(cause) => return Err(failed(cause)),
            }
        }
        if is_complete {
            return Ok(());
        }
    }
    Err(failed(io::Error::other("its files keep changing")))
}

/// Temporary files, and those that file managers leave, start with a dot.
fn is_hidden(name: &str) -> bool {
    name.starts_with('.')
}

fn zipped(files: impl Iterator<Item = (String, Vec<u8>)>) -> Result<Vec<u8>, ZipError> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(path, SimpleFileOptions::default())?;
        zip.write_all(&bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// The folder that holds the manifest. Safari unpacks a zip as it arrives, and packing it again adds a folder.
fn root_folder(zip: &ZipArchive<Cursor<&[u8]>>) -> Option<String> {
    let folders = zip.file_names().flatten().filter_map(|path| Some(path.strip_suffix(MANIFEST)?.to_owned()));
    folders.filter(|folder| folder.is_empty() || folder.ends_with('/')).min_by_key(String::len)
}

/// The files of a backup, checked against its version, the limits and their checksums.
fn unzipped(bytes: &[u8]) -> Result<Files, BackupError> {
    let damaged = |cause: ZipError| BackupError::Damaged(cause.to_string());
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let root = root_folder(&zip).ok_or(BackupError::NoManifest)?;
    let (mut files, mut allowance) = (Files::new(), Allowance::default());
    for index in 0..zip.len() {
        let file = zip.by_index(index).map_err(damaged)?;
        let path = file.name().map_err(damaged)?.strip_prefix(&root).map(str::to_owned);
        let Some(path) = path.filter(|_| file.is_file()) else { continue };
        let (size, mut content) = (file.size(), Vec::new());
        allowance.spend(size)?;
        match file.take(size + 1).read_to_end(&mut content) {
            Ok(length) if length as u64 == size => files.insert(path, content),
            Ok(_) => return Err(BackupError::Damaged(format!("{path:?} is not of its stated size"))),
            Err(cause) => return Err(BackupError::Damaged(format!("{path:?}: {cause}"))),
        };
    }
    let manifest: Option<Value> = files.get(MANIFEST).and_then(|bytes| serde_json::from_slice(bytes).ok());
    let version = manifest.and_then(|manifest| manifest["version"].as_u64()?.try_into().ok());
    check_version(version, VERSION).map_err(|cause| unreadable(MANIFEST, cause))?;
    Ok(files)
}

fn unreadable(name: &str, cause: Unreadable) -> BackupError {
    match cause {
        Unreadable::Newer => BackupError::Newer,
        _ => BackupError::Damaged(format!("its {name} cannot be read")),
    }
}

/// The files under a folder of the zip. Each gets a name that every system allows, and that is no path.
fn in_folder<'a>(files: &'a Files, folder: &'a str) -> impl Iterator<Item = (String, &'a [u8])> {
    let allowed = |c: char| if c.is_control() || r#"/\:*?"<>|"#.contains(c) { '_' } else { c };
    files.iter().filter_map(move |(path, bytes)| {
        let name = path.strip_prefix(folder).filter(|name| !name.is_empty() && !is_hidden(name))?;
        Some((name.chars().map(allowed).collect(), &bytes[..]))
    })
}
