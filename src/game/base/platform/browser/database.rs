//! Storage in the browser's IndexedDB, which `assets/web/database.js` keeps a copy of in memory.

use std::io;

use wasm_bindgen::prelude::*;

use crate::store::Storage;

#[wasm_bindgen(raw_module = "./database.js")]
extern "C" {
    fn keys() -> Vec<String>;
    fn get(key: &str, limit: f64) -> Option<Vec<u8>>;
    /// Both tell whether the database is open.
    fn put(key: &str, bytes: Vec<u8>) -> bool;
    fn remove(key: &str) -> bool;
}

pub(super) struct Database {
    prefix: String,
}

impl Database {
    pub fn new(folder: &str) -> Self {
        Self { prefix: format!("{folder}/") }
    }

    fn key(&self, name: &str) -> String {
        [&self.prefix, name].concat()
    }
}

fn unless_blocked(is_open: bool) -> io::Result<()> {
    if is_open { Ok(()) } else { Err(io::Error::other("it is blocked")) }
}

impl Storage for Database {
    fn names(&self) -> io::Result<Vec<String>> {
        Ok(keys().iter().filter_map(|key| key.strip_prefix(&self.prefix).map(Into::into)).collect())
    }

    fn read(&self, name: &str, limit: usize) -> io::Result<Vec<u8>> {
        get(&self.key(name), limit as f64).ok_or(io::ErrorKind::NotFound.into())
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        unless_blocked(put(&self.key(name), bytes.into()))
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        unless_blocked(remove(&self.key(name)))
    }

    fn place(&self) -> String {
        "the browser's storage".into()
    }
}
