//! Macrocell: `[M2]`, some `#` lines, then the squares of a quadtree.

mod tree;

use std::io::{self, Write};

use crate::formats::reading::lines::{Text, strip_start};
use crate::formats::reading::metadata::Metadata;
use crate::formats::{Format, Opened, Pattern, ReadError};

pub fn read(text: Text, mut metadata: Metadata) -> Result<Opened, ReadError> {
    let mut lines = text.filled_lines();
    for title in lines.by_ref().take_while(|line| strip_start(line.text, "[M2]").is_none()) {
        metadata.add_line(title)?;
    }
    for line in lines.clone().filter(|line| line.text.starts_with('#')) {
        match line.text.split_whitespace().next() {
            Some("#G") => metadata.set_generation(line.number, &line.text[2..])?,
            Some("#FRAMES") => metadata.note_loss("this is a timeline, and only its last new frame was read"),
            Some("#FRAME") => {}
            _ => metadata.add_line(line)?,
        }
    }
    let states = metadata.rule_spec()?.states;
    let tree = lines.filter(|line| !line.text.starts_with('#')).map(|line| (line.number, line.text.as_bytes()));
    let cells = tree::read(tree, |state| states.is_alive(state), metadata.max_memory())?;
    metadata.finish(cells, Some(Format::Macrocell))
}

pub fn write(pattern: &Pattern, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "[M2] (lifeboat {})\n#R {}", env!("CARGO_PKG_VERSION"), pattern.rule_text())?;
    if pattern.generation != 0 {
        writeln!(out, "#G {}", pattern.generation)?;
    }
    pattern.about.write(["#N", "#O", "#C"], out)?;
    tree::write(&pattern.cells, out)
}
