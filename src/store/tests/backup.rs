//! A backup restores everything, loses nothing that is there, and is refused whole if it is damaged.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::sync::Arc;

use proptest::prelude::*;
use serde_json::{Value, json};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::saves::save_of;
use super::{damage, damaged, seeded};
use crate::life::{Rect, Snapshot};
use crate::store::backup::{BackupError, MOST_FILES, Restored, Storages, is_backup, pack, restore};
use crate::store::boards::UNSAVED_KEPT;
use crate::store::{FolderStorage, MemoryStorage, SavedBoards, Storage};

const MANIFEST: (&str, &str) = ("lifeboat-backup.json", r#"{"version":1}"#);

fn empty() -> Storages {
    let memory = || Arc::new(MemoryStorage::default());
    Storages { boards: memory(), settings: memory(), library: memory() }
}

/// Storages with an edited board for each population, the last the newest.
fn filled(populations: impl IntoIterator<Item = u64>, values: Value, library: &[(&str, &str)]) -> Storages {
    let storages = empty();
    populations.into_iter().for_each(|population| keep_row(&storages, population));
    storages.settings.write("settings.json", json!({"version": 1, "values": values}).to_string().as_bytes()).unwrap();
    library.iter().for_each(|(name, text)| storages.library.write(name, text.as_bytes()).unwrap());
    storages
}

fn keep_row(storages: &Storages, length: u64) {
    let save = save_of(Snapshot::filled(Rect::new(0, 0, length, 1)), true);
    SavedBoards::new(storages.boards.clone(), 7).keep(&save, None).unwrap();
}

fn sample() -> Storages {
    filled([1, 2], json!({"speed": 3}), &[("Båt.rle", "2o$obo$bo!")])
}

fn contents(storage: &dyn Storage) -> BTreeMap<String, Vec<u8>> {
    storage.names().unwrap().into_iter().map(|name| (name.clone(), storage.read(&name, usize::MAX).unwrap())).collect()
}

fn values(storages: &Storages) -> Value {
    let file = storages.settings.read("settings.json", usize::MAX).unwrap_or(b"{}".into());
    serde_json::from_slice::<Value>(&file).unwrap()["values"].clone()
}

fn everything(storages: &Storages) -> impl PartialEq + std::fmt::Debug + use<> {
    (contents(&*storages.boards), contents(&*storages.library), values(storages))
}

fn populations(storages: &Storages) -> Vec<u128> {
    SavedBoards::new(storages.boards.clone(), 0).list().iter().map(|board| board.summary.population).collect()
}

fn zip_of(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, text) in files {
        zip.start_file(path, SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored)).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn everything_comes_back_in_folders_laid_out_as_on_macos() {
    let (original, home) = (sample(), tempfile::tempdir().unwrap());
    let folder = |name| Arc::new(FolderStorage(home.path().join(name)));
    let desktop = Storages { boards: folder("boards"), settings: folder(""), library: folder("library") };
    let backup = pack(&original).unwrap();
    assert!(is_backup(&backup));
    let expected = Restored { boards: 2, patterns: 1, settings: true, ..Restored::default() };
    assert_eq!(restore(&backup, &desktop).unwrap(), expected);

    std::fs::create_dir(home.path().join("library/a folder")).unwrap();
    std::fs::write(home.path().join("library/.DS_Store"), "").unwrap();
    let browser = empty();
    assert_eq!(restore(&pack(&desktop).unwrap(), &browser).unwrap(), expected);
    assert_eq!(everything(&browser), everything(&original));
}

#[test]
fn restoring_changes_nothing_that_is_there_and_a_second_time_adds_nothing() {
    let here =
        filled([1, 2], json!({"look": {"theme": "light"}, "files": ["a"]}), &[("Mine.rle", "o!"), ("b.rle", "2o!")]);
    let values_there = json!({"look": {"theme": "dark", "scale": 2}, "files": ["b", "a"], "speed": 4});
    let there = filled([3, 4], values_there, &[("mine.rle", "3o!"), ("b.rle", "2o!")]);
    let backup = pack(&there).unwrap();
    let expected = Restored { boards: 2, patterns: 1, settings: true, ..Restored::default() };
    assert_eq!(restore(&backup, &here).unwrap(), expected);

    let mut boards = populations(&here);
    assert_eq!(boards[0], 2, "the next start brings back the same board");
    boards.sort();
    assert_eq!(boards, [1, 2, 3, 4]);
    assert_eq!(values(&here), json!({"look": {"theme": "light", "scale": 2}, "files": ["a", "b"], "speed": 4}));
    let library = [("Mine.rle", "o!"), ("b.rle", "2o!"), ("mine 2.rle", "3o!")];
    assert_eq!(contents(&*here.library), library.map(|(name, text)| (name.into(), text.into())).into());

    let before = everything(&here);
    assert_eq!(restore(&backup, &here).unwrap(), Restored::default());
    assert_eq!(everything(&here), before);
}

#[test]
fn restored_boards_push_out_no_other() {
    let here = filled(1..UNSAVED_KEPT as u64, json!({}), &[]);
    let restored = restore(&pack(&filled(101..=103, json!({}), &[])).unwrap(), &here).unwrap();
    assert_eq!((restored.boards, restored.boards_left_out), (1, 2));
    let mut boards = populations(&here);
    boards.sort();
    assert_eq!(boards, (1..UNSAVED_KEPT as u128).chain([103]).collect::<Vec<_>>());
}

#[test]
fn a_backup_that_was_unpacked_and_packed_again_is_restored() {
    let again = zip_of(&[
        ("__MACOSX/backup/._lifeboat-backup.json", ""),
        ("backup/library/.DS_Store", ""),
        ("backup/library/a.rle", "o!"),
        ("backup/lifeboat-backup.json", MANIFEST.1),
    ]);
    let storages = empty();
    assert!(is_backup(&again));
    restore(&again, &storages).unwrap();
    assert_eq!(storages.library.names().unwrap(), ["a.rle"]);
}

#[test]
fn no_name_in_a_backup_leads_out_of_its_storage() {
    let storages = empty();
    let files = [MANIFEST, ("library/../x", ""), ("library/a/../../y", ""), ("library/C:\\z", ""), ("../w", "")];
    restore(&zip_of(&files), &storages).unwrap();
    assert_eq!(storages.library.names().unwrap(), ["C__z", "a_.._.._y"]);
}

#[test]
fn a_refusal_names_its_cause_and_adds_nothing() {
    let (whole, pattern) = (pack(&sample()).unwrap(), ("library/a.rle", "o!"));
    let names: Vec<String> = (0..MOST_FILES).map(|number| format!("library/{number}")).collect();
    let many: Vec<(&str, &str)> = names.iter().map(|name| (name.as_str(), "")).chain([MANIFEST]).collect();
    // The last file's entry in the zip's list is made to state a size of 2 GiB.
    let mut huge = zip_of(&[MANIFEST, pattern]);
    let entry = huge.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    huge[entry + 27] = 0x80;
    for (bytes, is_meant_as_backup, message) in [
        (zip_of(&[pattern]), false, "not a Lifeboat backup"),
        (whole[..whole.len() / 2].to_vec(), true, "damaged or cut short"),
        (zip_of(&[pattern, (MANIFEST.0, r#"{"version":2}"#)]), true, "newer Lifeboat"),
        (zip_of(&[MANIFEST, pattern, ("settings.json", "{")]), true, "its settings.json cannot be read"),
        (zip_of(&many), true, "at most 512 MiB and 10,000 files"),
        (huge, true, "at most 512 MiB and 10,000 files"),
    ] {
        let storages = empty();
        let error = restore(&bytes, &storages).unwrap_err().to_string();
        assert!(error.contains(message) && is_backup(&bytes) == is_meant_as_backup, "{error}");
        assert_eq!(everything(&storages), everything(&empty()));
    }
}

#[test]
fn what_could_not_be_restored_is_not_packed() {
    let storages = empty();
    (0..MOST_FILES).for_each(|number| storages.library.write(&number.to_string(), b"").unwrap());
    assert!(matches!(pack(&storages), Err(BackupError::TooLarge)));
}

#[test]
fn a_full_storage_is_named() {
    let storages = Storages { boards: Arc::new(MemoryStorage::with_capacity(10)), ..empty() };
    let error = restore(&pack(&sample()).unwrap(), &storages).unwrap_err().to_string();
    assert!(error.contains("only partly restored, because memory cannot be written"), "{error}");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn damage_never_restores_other_content(damage in damage()) {
        let (original, storages) = (filled([], json!({"speed": 3}), &[("a.rle", "2o$obo$bo!")]), empty());
        let bytes = damaged(&pack(&original).unwrap(), &damage);
        is_backup(&bytes);
        if restore(&bytes, &storages).is_err() {
            prop_assert_eq!(everything(&storages), everything(&empty()));
        }
        prop_assert!(contents(&*storages.library).values().all(|text| text == b"2o$obo$bo!"));
        prop_assert!([Value::Null, values(&original)].contains(&values(&storages)));
    }
}
