//! Patterns coming and going: files, links and the autosave.

mod autosave;
mod choose;
mod links;
mod open;
mod recent;
mod save;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use bevy::prelude::*;

use crate::editing::DocumentId;
use crate::formats::Format;
pub(super) use autosave::Keeper;
pub(super) use choose::{Choose, Chosen, Purpose};
pub(super) use open::{OpenFile, Opener};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Sources>();
    app.add_plugins((autosave::plugin, choose::plugin, links::plugin, open::plugin, recent::plugin, save::plugin));
}

/// The file that each board came from, or was last saved to.
#[derive(Resource, Default)]
struct Sources(HashMap<DocumentId, Source>);

struct Source {
    path: PathBuf,
    /// `None` if saving over the file would lose something that is in it.
    format: Option<Format>,
}

/// A file's name without its folder and its endings.
pub(super) fn stem(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let name = name.strip_suffix(".gz").unwrap_or(&name);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem).into()
}

/// A name that every system takes for a file, made from a pattern's.
pub(super) fn file_name(name: &str, ending: &str) -> String {
    let name = name.strip_suffix(&format!(".{ending}")).unwrap_or(name).replace('\'', "");
    let words: Vec<&str> = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let stem: String = words.join("-").to_lowercase().chars().take(60).collect();
    format!("{}.{ending}", if stem.is_empty() { "pattern" } else { &stem })
}
