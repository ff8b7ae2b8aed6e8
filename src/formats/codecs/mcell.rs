//! Mirek's Cellebration (`.mcl`), for its two-state Life games: keyword lines, then runs on `#L` lines.

use crate::formats::codecs::rle;
use crate::formats::error::quoted;
use crate::formats::reading::lines::{Text, is_blank};
use crate::formats::reading::metadata::{Metadata, SECOND_PATTERN};
use crate::formats::{Opened, ReadError};
use crate::life::Cell;

pub fn read(text: Text, mut metadata: Metadata) -> Result<Opened, ReadError> {
    let (mut game, mut rule, mut board, mut wraps) = (None, (text.first_line, "23/3"), None, false);
    // A line for each of the file's, so that a fault in the runs has the right line number.
    let mut runs = String::new();
    for line in text.lines() {
        let (keyword, value) = line.text.split_once(is_blank).unwrap_or((line.text, ""));
        let (is, value) = (|name: &str| keyword.eq_ignore_ascii_case(name), value.trim());
        match keyword {
            _ if is("#MCell") && !runs.trim_start().is_empty() => {
                metadata.note_loss(SECOND_PATTERN);
                break;
            }
            _ if is("#L") => runs.push_str(value),
            _ if is("#GAME") => game = Some((line.number, value)).filter(|_| !value.eq_ignore_ascii_case("Life")),
            _ if is("#RULE") || is("#GOLLY") => rule = (line.number, value),
            _ if is("#BOARD") => board = Some(value.replace(['x', 'X'], ",")),
            _ if is("#WRAP") => wraps = value == "1",
            _ if is("#DIV") => metadata.note_loss("MCell's diversities (#DIV) were dropped"),
            _ if is("#D") || is("#N") => metadata.add_line(line)?,
            // The other keywords are about colours and speed.
            _ if keyword.is_empty() || keyword.starts_with('#') => {}
            _ if rle::is_data(line.text) && !runs.trim_start().is_empty() => runs.push_str(line.text),
            _ => metadata.add_line(line)?,
        }
        runs.push('\n');
    }
    if let Some((line, game)) = game {
        let cause = format!("MCell's game {} (rule {}) is not supported, only its Life", quoted(game), quoted(rule.1));
        return Err(ReadError::at(line, cause));
    }
    let world = board.filter(|_| !rule.1.contains(':')).map(|size| format!(":{}{size}", if wraps { 'T' } else { 'P' }));
    metadata.set_rule(rule.0, &format!("{}{}", rule.1, world.unwrap_or_default()));
    let states = metadata.rule_spec()?.states;
    let runs = rle::read_runs(Text { text: &runs, ..text }, Cell::default(), states, &mut metadata)?;
    let topology = metadata.rule_spec()?.topology;
    if let Some(bounds) = runs.cells.bounds().filter(|_| !topology.is_unbounded()) {
        // Golly moves the cells back by half their size, rounded down, or by one less where the board's side is odd.
        let shift = |length: u64, side: u32| -(((length - u64::from(side % 2 == 1 || side == 0)) / 2) as i64);
        metadata.position =
            Some(Cell::new(shift(bounds.width, topology.size().0), shift(bounds.height, topology.size().1)));
    }
    metadata.finish_box(runs.cells, (0, 0), None)
}
