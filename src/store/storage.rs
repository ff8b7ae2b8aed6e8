//! A place that keeps bytes by name.

use std::collections::BTreeMap;
use std::io;
use std::sync::Mutex;

use crate::locks::lock;

/// Keeps bytes by name. Other windows may use the same storage at the same time.
pub trait Storage: Send + Sync {
    /// The names of all that is stored, in any order.
    fn names(&self) -> io::Result<Vec<String>>;

    /// Up to `limit` bytes from the start, or [`io::ErrorKind::NotFound`].
    fn read(&self, name: &str, limit: usize) -> io::Result<Vec<u8>>;

    /// Stores all of the bytes or changes nothing, even if the program is killed meanwhile.
    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()>;

    fn remove(&self, name: &str) -> io::Result<()>;

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        self.write(to, &self.read(from, usize::MAX)?)?;
        self.remove(from)
    }

    /// Where the storage is, for a message to the player.
    fn place(&self) -> String;
}

/// Moves something damaged to a name that is never loaded or pruned, and returns that name.
pub(super) fn set_aside(storage: &dyn Storage, name: &str) -> io::Result<String> {
    let taken = storage.names()?;
    let mut names = (1..=taken.len() + 1).map(|number| format!("damaged-{number}-{name}"));
    let free = names.find(|name| !taken.contains(name)).unwrap_or_default();
    storage.rename(name, &free).map(|()| free)
}

/// Stores a file unless it is there already, and says whether it did. If another file has the name, a number is added.
pub(super) fn add_file(storage: &dyn Storage, name: &str, bytes: &[u8]) -> io::Result<bool> {
    // Windows and macOS take names that differ only in case for the same file.
    let taken: BTreeMap<String, String> =
        storage.names()?.into_iter().map(|name| (name.to_lowercase(), name)).collect();
    let (stem, ending) = name.split_at(name.find('.').unwrap_or(name.len()));
    let (mut candidate, mut number) = (name.to_owned(), 1);
    while let Some(other) = taken.get(&candidate.to_lowercase()) {
        if storage.read(other, bytes.len() + 1)? == bytes {
            return Ok(false);
        }
        number += 1;
        candidate = format!("{stem} {number}{ending}");
    }
    storage.write(&candidate, bytes).map(|()| true)
}

/// A storage in memory, which is lost when the program ends.
pub struct MemoryStorage {
    items: Mutex<BTreeMap<String, Vec<u8>>>,
    capacity: usize,
}

impl MemoryStorage {
    /// A storage that is full when it holds this many bytes.
    pub fn with_capacity(capacity: usize) -> Self {
        Self { items: Mutex::default(), capacity }
    }
}

impl Default for MemoryStorage {
    fn default() -> Self {
        Self::with_capacity(usize::MAX)
    }
}

impl Storage for MemoryStorage {
    fn names(&self) -> io::Result<Vec<String>> {
        Ok(lock(&self.items).keys().cloned().collect())
    }

    fn read(&self, name: &str, limit: usize) -> io::Result<Vec<u8>> {
        let start = |bytes: &Vec<u8>| bytes[..limit.min(bytes.len())].to_vec();
        lock(&self.items).get(name).map(start).ok_or(io::ErrorKind::NotFound.into())
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let mut items = lock(&self.items);
        let others: usize = items.iter().filter(|(other, _)| *other != name).map(|(_, bytes)| bytes.len()).sum();
        if others + bytes.len() > self.capacity {
            return Err(io::ErrorKind::StorageFull.into());
        }
        items.insert(name.into(), bytes.into());
        Ok(())
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        lock(&self.items).remove(name).map(drop).ok_or(io::ErrorKind::NotFound.into())
    }

    fn place(&self) -> String {
        "memory".into()
    }
}
