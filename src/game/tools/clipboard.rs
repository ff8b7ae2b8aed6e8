//! Cells out to the system's clipboard as RLE, and in from it, or from the library, as a stamp.

use bevy::prelude::*;

use super::Tools;
use super::selection::{self, NOTHING_SELECTED};
use crate::count::counted;
use crate::editing::{RegionEdit, Stamp};
use crate::formats::{self, Format, Pattern};
use crate::game::action::Action;
use crate::game::grid::Grid;
use crate::game::notice::Notice;
use crate::game::platform::{CopyText, Pasted};
use crate::life::Rect;
use crate::store::link;

/// The longest text that is copied. Anything longer belongs in a file.
const MOST_BYTES: usize = 32 << 20;

/// Puts a pattern in the player's hand as a stamp.
#[derive(Message)]
pub struct PickUp(pub Pattern);

/// Without a selection, Copy takes the whole board.
pub(super) fn copy(
    mut actions: MessageReader<Action>,
    (mut tools, mut grid): (ResMut<Tools>, ResMut<Grid>),
    mut copies: MessageWriter<CopyText>,
    mut notices: MessageWriter<Notice>,
) {
    for &action in actions.read().filter(|action| matches!(action, Action::Copy | Action::Cut)) {
        let Some(area) = tools.selection.or((action == Action::Copy).then_some(Rect::PLANE)) else {
            notices.write(Notice::info(NOTHING_SELECTED));
            continue;
        };
        let cells = grid.board().pattern().cells.cropped(area);
        let Some(bounds) = cells.bounds() else {
            notices.write(Notice::info("There are no live cells to copy"));
            continue;
        };
        let cells = cells.translated(-bounds.x, -bounds.y).unwrap_or(cells);
        let pattern = Pattern { cells, rule: grid.universe().rule(), ..default() };
        if let Some(text) = grid.or_complain(formats::to_text(&pattern, Format::Rle, MOST_BYTES)) {
            copies.write(CopyText(text));
            notices.write(Notice::info(format!("Copied {} as RLE", counted(pattern.cells.population(), "cell"))));
            if action == Action::Cut {
                selection::edit(&mut tools, &mut grid, RegionEdit::Delete);
            }
        }
    }
}

pub(super) fn read_text(
    mut pasted: MessageReader<Pasted>,
    grid: Res<Grid>,
    mut pick_ups: MessageWriter<PickUp>,
    mut notices: MessageWriter<Notice>,
) {
    for Pasted(text) in pasted.read().filter(|text| !link::is_link(&text.0)) {
        match formats::read(text.as_bytes(), &grid.read_options()) {
            _ if text.trim().is_empty() => drop(notices.write(Notice::info("The clipboard holds no text"))),
            Ok(opened) => {
                notices.write_batch(opened.notes.iter().map(Notice::warning));
                pick_ups.write(PickUp(opened.pattern));
            }
            Err(error) => drop(notices.write(Notice::error(format!("cannot paste: {error}")))),
        }
    }
}

pub(super) fn pick_up(
    mut pick_ups: MessageReader<PickUp>,
    mut tools: ResMut<Tools>,
    grid: Res<Grid>,
    mut notices: MessageWriter<Notice>,
) {
    for PickUp(pattern) in pick_ups.read() {
        let (own, running) = (pattern.rule, grid.universe().rule());
        if pattern.cells.is_empty() {
            notices.write(Notice::info("That pattern has no live cells"));
            continue;
        } else if own != running {
            notices.write(Notice::info(format!("This pattern is meant for {own}, and the board runs {running}")));
        }
        notices.write(Notice::info("Click the board to place it"));
        (tools.stamp, tools.selection, tools.drag) = (Some(Stamp::new(pattern.cells.clone(), own)), None, None);
    }
}
