//! What is said and refused before a pattern is written, and when a file may be written over.

use std::cell::Cell;
use std::fs;

use lifeboat::disk;
use lifeboat::formats::{self, Format, LARGEST_FILE, Pattern};
use lifeboat::life::{Rect, Snapshot};

use super::{SAMPLES, read, zip};
use crate::support::lifeboat;

fn gun_at(generation: &str) -> Pattern {
    read(lifeboat(&["run", "gosper-glider-gun", "-g", generation, "--to", "mc"], "").text()).pattern
}

#[test]
fn a_file_that_would_not_be_written_back_whole_is_lossy() {
    for text in [
        "Look:\n```\nx = 3, y = 1\n3o!\n```\n",
        "[code]3o![/code]",
        "My blinker\nx = 3, y = 1\n3o!",
        "x = 3, y = 1\n3o!\nIt blinks.",
        "x = 3, y = 2\n3o$\n#C among the runs\no!",
        "x = 3, y = 1, rule = B3/S23, colour = red\n3o!",
        "x = 3, y = 1\noxo!",
        "#R 20 20\nx = 3, y = 1\n3o!",
        "#Life 1.06\n#D mine\n0 0",
        "0 0\n5 1",
        "!\n.....\n.OOO.\n.....",
        "!\n.*.\n***",
        "! dblife\n3O",
        "##\n##",
        "P1 1 1 1",
    ] {
        assert!(read(text).lossy, "{text}");
    }
    assert!(read(zip(&[("a.rle", SAMPLES[0].as_bytes())])).lossy);
    assert!(read(b"#N Zo\xeb\nx = 1, y = 1\no!").lossy);
}

#[test]
fn what_would_be_lost_or_misread_by_golly_is_said_before_writing() {
    for (input, format, warning) in [
        ("#C mine\n3o!", "lif106", "Life 1.06 does not keep the pattern's name, author and comments"),
        ("x = 3, y = 1, rule = B36/S23\n3o!", "cells", "would run this as Life, not as B36/S23"),
        ("#Life 1.06\n2147483648 0", "rle", "past 2^31"),
        ("#Life 1.06\n0 -2147483649", "lif", "past 2^31"),
    ] {
        assert!(lifeboat(&["run", "-", "--to", format], input).stderr.contains(warning), "{input}");
    }
    for (input, format) in [("#Life 1.06\n2147483648 0", "mc"), ("#Life 1.06\n2147483647 0", "rle"), ("3o!", "cells")] {
        assert_eq!(lifeboat(&["run", "-", "--to", format], input).stderr, "", "{input}");
    }
}

#[test]
fn a_pattern_that_is_too_large_is_refused_before_a_byte_is_written() {
    for pattern in [gun_at("1e18"), gun_at("1e10")] {
        for format in [Format::Rle, Format::Cells, Format::Life105, Format::Life106] {
            // Writing to a slice of no bytes would fail in another way.
            let error = formats::write(&pattern, format, &mut &mut [0_u8; 0][..]).unwrap_err();
            assert!(error.to_string().contains("macrocell"), "{format}: {error}");
        }
        assert!(Format::Macrocell.check_size(&pattern, LARGEST_FILE).is_ok());
    }
}

#[test]
fn the_size_is_known_beforehand_to_within_a_half() {
    let soup = Pattern {
        cells: Snapshot::random(Rect::new(-70, 9, 300, 200), 0.4, 1, u64::MAX).unwrap(),
        ..Pattern::default()
    };
    for (pattern, format) in
        [gun_at("5000"), soup].iter().flat_map(|pattern| Format::ALL.map(|format| (pattern, format)))
    {
        let length = formats::to_text(pattern, format, usize::MAX).unwrap().len() as u64;
        assert!(format.check_size(pattern, length).is_ok(), "{format}");
        assert!(format == Format::Macrocell || format.check_size(pattern, length / 2).is_err(), "{format}");
    }
}

#[test]
fn a_name_for_another_kind_of_file_is_refused() {
    for (name, kind) in
        [("t.png", "a picture"), ("T.JPG.gz", "a picture"), ("t.zip", "an archive"), ("t.csv", "a table")]
    {
        assert!(Format::for_saving(name).unwrap_err().to_string().contains(kind), "{name}");
    }
    for (name, format) in
        [("t", Format::Rle), ("t.txt", Format::Rle), ("v1.2", Format::Rle), ("t.png.MC", Format::Macrocell)]
    {
        assert_eq!(Format::for_saving(name), Ok(format));
    }
    let folder = tempfile::tempdir().unwrap();
    assert!(
        disk::save_pattern(&folder.path().join("t.png"), &Pattern::default(), None).unwrap_err().contains("a picture")
    );
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn a_save_that_is_stopped_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let pattern = read("o9999999bo!").pattern;
    for name in ["a.cells", "a.cells.gz"] {
        let (path, asked) = (folder.path().join(name), Cell::new(0));
        fs::write(&path, "old").unwrap();
        let stop = || asked.replace(asked.get() + 1) >= 3;
        assert!(disk::save_pattern_unless(&stop, &path, &pattern, None).unwrap_err().contains("interrupted"));
        assert_eq!((fs::read_to_string(&path).unwrap(), fs::read_dir(&folder).unwrap().count()), ("old".into(), 1));
        fs::remove_file(path).unwrap();
    }
}
