//! The lines of a macrocell file that come before its tree.

use std::io::{self, Write};

use super::draft::Draft;
use super::lines::{Text, strip_start};
use super::{Format, Opened, Pattern, ReadError, macrocell};

pub(super) fn read(text: Text, mut draft: Draft) -> Result<Opened, ReadError> {
    let mut lines = text.filled_lines();
    for title in lines.by_ref().take_while(|line| strip_start(line.text, "[M2]").is_none()) {
        draft.remark(title)?;
    }
    for line in lines.clone().filter(|line| line.text.starts_with('#')) {
        match line.text.split_whitespace().next() {
            Some("#G") => draft.set_generation(line.number, &line.text[2..])?,
            Some("#FRAMES") => draft.note_loss("this is a timeline, and only its last new frame was read"),
            Some("#FRAME") => {}
            _ => draft.remark(line)?,
        }
    }
    let states = draft.setting()?.states;
    let tree = lines.filter(|line| !line.text.starts_with('#')).map(|line| (line.number, line.text.as_bytes()));
    let cells = macrocell::read(tree, |state| states.is_alive(state), draft.max_memory())?;
    draft.finish(cells, Some(Format::Macrocell))
}

pub(super) fn write(pattern: &Pattern, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "[M2] (lifeboat {})\n#R {}", env!("CARGO_PKG_VERSION"), pattern.rule_text())?;
    if pattern.generation != 0 {
        writeln!(out, "#G {}", pattern.generation)?;
    }
    pattern.about.write(["#N", "#O", "#C"], out)?;
    macrocell::write(&pattern.cells, out)
}
