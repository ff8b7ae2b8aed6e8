//! The browser's local storage, which holds text and so gets base64.

use std::io;

use base64::prelude::{BASE64_STANDARD, Engine as _};

use crate::store::Storage;

pub struct LocalStorage {
    prefix: String,
}

impl LocalStorage {
    pub fn new(name: &str) -> Self {
        Self { prefix: format!("lifeboat/{name}/") }
    }

    fn key(&self, name: &str) -> String {
        [&self.prefix, name].concat()
    }
}

fn blocked<T>(_: T) -> io::Error {
    io::Error::other("it is blocked")
}

fn storage() -> io::Result<web_sys::Storage> {
    web_sys::window().and_then(|window| window.local_storage().ok()?).ok_or_else(|| blocked(()))
}

impl Storage for LocalStorage {
    fn names(&self) -> io::Result<Vec<String>> {
        let storage = storage()?;
        let keys = (0..storage.length().map_err(blocked)?).filter_map(|index| storage.key(index).ok()?);
        Ok(keys.filter_map(|key| key.strip_prefix(&self.prefix).map(Into::into)).collect())
    }

    fn read(&self, name: &str, limit: usize) -> io::Result<Vec<u8>> {
        let text = storage()?.get_item(&self.key(name)).map_err(blocked)?.ok_or(io::ErrorKind::NotFound)?;
        // What is not base64 is passed on as it is, for its reader to find damaged and set aside.
        let mut bytes = BASE64_STANDARD.decode(&text).unwrap_or_else(|_| text.into_bytes());
        bytes.truncate(limit);
        Ok(bytes)
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        storage()?
            .set_item(&self.key(name), &BASE64_STANDARD.encode(bytes))
            .map_err(|_| io::ErrorKind::StorageFull.into())
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        storage()?.remove_item(&self.key(name)).map_err(blocked)
    }

    fn place(&self) -> String {
        "the browser's storage".into()
    }
}
