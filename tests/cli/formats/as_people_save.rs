//! Files as editors, forums and mail leave them give the clean file's cells.

use super::{SAMPLES, at_origin, boards, gzip, read};

type Change<T> = (&'static str, fn(&str) -> T);

/// What can happen to a text in any format.
const EDITS: [Change<String>; 16] = [
    ("nothing", str::to_owned),
    ("CRLF", |text| text.replace('\n', "\r\n")),
    ("CR", |text| text.replace('\n', "\r")),
    ("CRLF twice", |text| text.replace('\n', "\r\r\n")),
    ("no final line break", |text| text.trim_end().into()),
    ("blank lines around", |text| format!("\n \n{text}\n\n")),
    ("trailing blanks", |text| text.replace('\n', " \t\n")),
    ("indented", |text| text.lines().map(|line| format!("    {line}\n")).collect()),
    ("indented by tabs", |text| text.lines().map(|line| format!("\t{line}\n")).collect()),
    ("a title", |text| format!("My two objects (2024)\n\n{text}")),
    ("a remark below", |text| format!("{text}\nThanks for looking.\n")),
    ("code tags", |text| format!("Look at this:\n[code]{text}[/code]\nWhat is it?\n")),
    ("code tags on their own lines", |text| format!("[CODE]\n{text}[/CODE]\n")),
    ("a fence", |text| format!("Look at this:\n\n```\n{text}```\n")),
    ("a fence with a language", |text| format!("```text\n{text}```\nWhat is it?")),
    ("an end-of-file mark", |text| format!("{text}\x1a")),
];

const ENCODINGS: [Change<Vec<u8>>; 7] = [
    ("UTF-8", |text| text.into()),
    ("UTF-8 with a mark", |text| format!("\u{feff}{text}").into()),
    ("Windows-1252", |text| text.chars().map(|c| c as u8).collect()),
    ("UTF-16", |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()),
    ("UTF-16, big end first", |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect()),
    ("gzip", |text| gzip(text.as_bytes())),
    ("gzip twice", |text| gzip(&gzip(text.as_bytes()))),
];

#[track_caller]
fn assert_is_the_sample(bytes: impl AsRef<[u8]>, how: &str) {
    let (found, clean) = (read(&bytes).pattern, read(SAMPLES[0]).pattern);
    let text = String::from_utf8_lossy(bytes.as_ref());
    assert_eq!((at_origin(&found.cells), found.rule), (clean.cells, clean.rule), "{how}:\n{text}");
}

#[test]
fn every_format_survives_every_edit_in_every_encoding() {
    for sample in SAMPLES {
        for (edit, edited) in EDITS {
            for (encoding, encoded) in ENCODINGS {
                assert_is_the_sample(encoded(&edited(sample)), &format!("{edit}, {encoding}"));
            }
        }
    }
}

#[test]
fn grids_and_lists_survive_every_edit_in_every_encoding() {
    for sample in boards::samples() {
        let clean = at_origin(&read(&sample).pattern.cells);
        // Windows-1252 has no block characters.
        for (encoding, encoded) in
            ENCODINGS.into_iter().filter(|(name, _)| sample.is_ascii() || *name != "Windows-1252")
        {
            for (edit, edited) in EDITS {
                let text = edited(&format!("{}\n", sample.trim_end()));
                assert_eq!(at_origin(&read(encoded(&text)).pattern.cells), clean, "{edit}, {encoding}:\n{text}");
            }
        }
    }
}

#[test]
fn windows_1252_punctuation_gives_the_same_cells() {
    assert_is_the_sample(b".O\n..O\nOOO\n\x85\x85\x85\x85OO\n\x85\x85\x85\x85OO\n", "ellipses");
    assert_is_the_sample(b"x\xa0=\xa014,\xa0y\xa0=\xa05\n\xa0bo$2bo$3o$12b2o$12b2o!", "no-break spaces");
    let rows = SAMPLES[1].lines().skip(2).flat_map(|row| row.bytes().chain(*b"\n"));
    assert_is_the_sample(rows.map(|byte| if byte == b'.' { 0xB7 } else { byte }).collect::<Vec<u8>>(), "middle dots");
}

#[test]
fn a_name_with_an_accent_survives_every_unicode_encoding() {
    for (encoding, encoded) in ENCODINGS.into_iter().filter(|(name, _)| *name != "Windows-1252") {
        assert_eq!(read(encoded(SAMPLES[0])).pattern.about.author.as_deref(), Some("Zoë"), "{encoding}");
    }
}

#[test]
fn rle_is_read_however_it_is_typed() {
    for (how, text) in [
        ("no spaces", "x=14,y=5,rule=B3/S23\nbo$2bo$3o$12b2o$12b2o!"),
        ("a header in capitals", "X = 14, Y = 5, RULE = B3/S23\nbo$2bo$3o$12b2o$12b2o!"),
        ("all in capitals", "X = 14, Y = 5, RULE = B3/S23\nBO$2BO$3O$12B2O$12B2O!"),
        ("no header", "bo$2bo$3o$12b2o$12b2o!"),
        ("no header, under a title", "Two objects\nbo$2bo$3o$12b2o$12b2o!"),
        ("too small a size", "x = 1, y = 1\nbo$2bo$3o$12b2o$12b2o!"),
        ("too large a size", "x = 99999999999999999999, y = 500\nbo$2bo$3o$12b2o$12b2o!"),
        ("a line break inside a count", "x = 14, y = 5\nbo$2bo$3o$1\n2b2o$12\nb2o!"),
        ("blank lines", "#C hello\n\nx = 14, y = 5\n\nbo$2bo$\n\n3o$12b2o$12b2o!"),
        ("spaces among the runs", "x = 14, y = 5\nb o $ 2b o $ 3o $ 12b 2o $ 12b 2o !"),
        ("no final !", "x = 14, y = 5\nbo$2bo$3o$12b2o$12b2o\n"),
        ("neither header nor final !", "bo$2bo$3o$12b2o$12b2o\n"),
        ("text after the !", "x = 14, y = 5\nbo$2bo$3o$12b2o$12b2o! 2 objects, $5 each!"),
        ("no-break spaces", "x\u{a0}=\u{a0}14,\u{a0}y\u{a0}=\u{a0}5\nbo$2bo$3o$12b2o$12b2o!"),
        ("a rule by name", "x = 14, y = 5, rule = life\nbo$2bo$3o$12b2o$12b2o!"),
        ("many-state letters", "x = 14, y = 5, rule = B3/S23\n.A$2.A$3A$12.2A$12.2A!"),
        ("all on one line in tags", "[code]x = 14, y = 5, rule = B3/S23 bo$2bo$3o$12b2o$12b2o![/code]"),
    ] {
        assert_is_the_sample(text, how);
    }
}

#[test]
fn pictures_are_read_however_they_are_drawn() {
    let short_rows = ".O\n..O\nOOO\n............OO\n............OO\n";
    for live in ["O", "o", "*", "X"] {
        assert_is_the_sample(short_rows.replace('O', live), "short rows");
        assert_is_the_sample(SAMPLES[1].replace('O', live), "full rows");
        assert_is_the_sample(short_rows.replace('O', live).replace('.', " "), "spaces for dead cells");
    }
    assert_is_the_sample(short_rows.replace("...", "…"), "dots joined by a word processor");
}

#[test]
fn lists_of_cells_are_read_however_they_are_parted() {
    let (header, pairs) = SAMPLES[3].split_once('\n').unwrap();
    for separator in ["\t", ",", ", ", ";", "   "] {
        assert_is_the_sample(format!("{header}\n{}", pairs.replace(' ', separator)), separator);
    }
    assert_is_the_sample(SAMPLES[3].replace('\n', "\n\n"), "blank lines");
    assert_is_the_sample(SAMPLES[2].replace('\n', "\n\n"), "blank lines");
}
