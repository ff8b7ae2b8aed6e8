//! Between the names of patterns and the names of files.

use std::path::Path;

/// A file's name without its folder and its endings.
pub fn file_stem(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let name = name.strip_suffix(".gz").unwrap_or(&name);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem).into()
}

/// A name that every system takes for a file, made from a pattern's.
pub fn file_name(name: &str, ending: &str) -> String {
    let name = name.strip_suffix(&format!(".{ending}")).unwrap_or(name).replace('\'', "");
    let words: Vec<&str> = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let stem: String = words.join("-").to_lowercase().chars().take(60).collect();
    format!("{}.{ending}", if stem.is_empty() { "pattern" } else { &stem })
}
