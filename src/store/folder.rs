//! A storage that is a folder on disk.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::PathBuf;
use std::time::Duration;

use super::Storage;
use crate::disk;

/// A temporary file this old was left by a writer that was killed.
const ABANDONED: Duration = Duration::from_secs(60 * 60);

/// A storage that keeps each name as a file. The folder is made when something is first written.
pub struct FolderStorage(pub PathBuf);

impl FolderStorage {
    /// Removes abandoned temporary files.
    fn sweep(&self) -> io::Result<()> {
        for name in self.names()?.iter().filter(|name| name.starts_with(".lifeboat-")) {
            if fs::metadata(self.0.join(name))?.modified()?.elapsed().is_ok_and(|age| age > ABANDONED) {
                self.remove(name)?;
            }
        }
        Ok(())
    }
}

impl Storage for FolderStorage {
    fn names(&self) -> io::Result<Vec<String>> {
        match fs::read_dir(&self.0) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
            entries => {
                let files =
                    entries?.collect::<io::Result<Vec<_>>>()?.into_iter().filter(|entry| entry.path().is_file());
                Ok(files.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect())
            }
        }
    }

    fn read(&self, name: &str, limit: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        File::open(self.0.join(name))?.take(limit as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        fs::create_dir_all(&self.0)?;
        // The bytes are stored even where these two fail: Windows, for one, cannot sync a folder.
        let _ = self.sweep();
        disk::write_whole(&self.0.join(name), |out| out.write_all(bytes))?;
        let _ = File::open(&self.0).and_then(|folder| folder.sync_all());
        Ok(())
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        fs::remove_file(self.0.join(name))
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        fs::rename(self.0.join(from), self.0.join(to))
    }

    fn place(&self) -> String {
        self.0.display().to_string()
    }
}
