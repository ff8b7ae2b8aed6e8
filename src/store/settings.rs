//! Settings, progress and all else that is not a board, as one JSON file. A window writes only what it changed, so
//! two windows keep each other's changes.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::sync::Arc;

use serde_json::{Value, json};

use super::storage::set_aside;
use super::{Storage, Unreadable, check_version};
use crate::formats::decode_text;

/// The version of settings that this program writes, and the newest that it reads.
const VERSION: u32 = 1;
pub(super) const NAME: &str = "settings.json";

/// Stored values by their keys.
pub type Values = BTreeMap<String, Value>;

pub(super) struct Settings {
    pub storage: Arc<dyn Storage>,
    /// This window's values when it last read or wrote them.
    base: Values,
}

impl Settings {
    pub fn new(storage: Arc<dyn Storage>) -> Self {
        Self { storage, base: Values::new() }
    }

    /// The stored values; none, and a sentence in `messages`, if they cannot be read.
    pub fn load(&mut self, messages: &mut Vec<String>) -> Values {
        self.base = self.read(messages).unwrap_or_else(|cause| {
            messages.push(format!("The settings in {} cannot be read: {cause}.", self.storage.place()));
            Values::new()
        });
        self.base.clone()
    }

    pub fn keep(&mut self, values: &Values, messages: &mut Vec<String>) -> io::Result<()> {
        if *values != self.base {
            let stored = self.read(messages).map_err(|cause| io::Error::other(format!("{NAME}: {cause}")))?;
            // If the file has gone, all of this window's values are written, and not only its changes.
            let theirs = if stored.is_empty() { &self.base } else { &stored };
            let merged = merge(Some(&json!(self.base)), Some(&json!(values)), Some(&json!(theirs)));
            self.write(merged)?;
            self.base = values.clone();
        }
        Ok(())
    }

    /// Adds the keys and list items of `values` that are not stored, and says whether there were any.
    pub fn add_missing(&self, values: &Values, messages: &mut Vec<String>) -> io::Result<bool> {
        let stored = json!(self.read(messages).map_err(|cause| io::Error::other(format!("{NAME}: {cause}")))?);
        let merged = merge(None, Some(&stored), Some(&json!(values)));
        if merged == Some(stored) {
            return Ok(false);
        }
        self.write(merged).map(|()| true)
    }

    fn write(&self, values: Option<Value>) -> io::Result<()> {
        self.storage.write(NAME, format!("{:#}\n", json!({"version": VERSION, "values": values})).as_bytes())
    }

    /// A damaged file is set aside, and is then no error.
    fn read(&self, messages: &mut Vec<String>) -> Result<Values, Unreadable> {
        match self.storage.read(NAME, usize::MAX).map_err(Unreadable::Storage).and_then(|bytes| decode(&bytes)) {
            Err(Unreadable::Storage(error)) if error.kind() == io::ErrorKind::NotFound => Ok(Values::new()),
            Err(Unreadable::Damaged) => {
                let (aside, place) =
                    (set_aside(&*self.storage, NAME).map_err(Unreadable::Storage)?, self.storage.place());
                messages.push(format!("The settings are damaged. They were set aside as {aside} in {place}."));
                Ok(Values::new())
            }
            outcome => outcome,
        }
    }
}

pub(super) fn decode(bytes: &[u8]) -> Result<Values, Unreadable> {
    let file: Value = serde_json::from_str(&decode_text(bytes)).map_err(|_| Unreadable::Damaged)?;
    check_version(file["version"].as_u64().and_then(|version| version.try_into().ok()), VERSION)?;
    Ok(file["values"].as_object().ok_or(Unreadable::Damaged)?.clone().into_iter().collect())
}

/// Makes in `theirs` the changes that led from `base` to `ours`. Objects merge by key and lists by item; where both
/// changed anything else, ours wins. `None` is a value that is absent.
fn merge(base: Option<&Value>, ours: Option<&Value>, theirs: Option<&Value>) -> Option<Value> {
    match (ours, theirs) {
        _ if ours == base => theirs.cloned(),
        _ if theirs == base => ours.cloned(),
        (Some(Value::Object(ours)), Some(Value::Object(theirs))) => {
            let keys: BTreeSet<_> = ours.keys().chain(theirs.keys()).collect();
            let merged = |key| merge(base.and_then(|base| base.get(key)), ours.get(key), theirs.get(key));
            Some(Value::Object(keys.into_iter().filter_map(|key| Some((key.clone(), merged(key)?))).collect()))
        }
        (Some(Value::Array(ours)), Some(Value::Array(theirs))) => {
            let was_there = |item| base.and_then(Value::as_array).is_some_and(|base| base.contains(item));
            let kept = ours.iter().filter(|item| theirs.contains(item) || !was_there(item));
            let added = theirs.iter().filter(|item| !ours.contains(item) && !was_there(item));
            Some(kept.chain(added).cloned().collect())
        }
        _ => ours.cloned(),
    }
}
