//! Actions on the selection, or on the stamp while one is in hand.

use bevy::prelude::*;

use super::Tools;
use crate::editing::{Edit, RegionEdit};
use crate::game::action::Action;
use crate::game::grid::Grid;
use crate::game::notice::Notice;
use crate::life::{Orientation, Rect};

pub(super) const NOTHING_SELECTED: &str = "Select some cells first";

pub(super) fn act(
    mut actions: MessageReader<Action>,
    mut tools: ResMut<Tools>,
    mut grid: ResMut<Grid>,
    mut notices: MessageWriter<Notice>,
) {
    for &action in actions.read() {
        if action == Action::SelectAll {
            tools.selection = grid.universe().bounds();
        }
        match (region_edit(action), &mut tools.stamp) {
            (None, _) => {}
            (Some(RegionEdit::Orient(orientation)), Some(stamp)) => stamp.orient(orientation),
            (Some(RegionEdit::Advance(_)), Some(stamp)) => drop(grid.or_complain(stamp.step())),
            (Some(change), _) => {
                if tools.selection.is_none() {
                    notices.write(Notice::info(NOTHING_SELECTED));
                } else if edit(&mut tools, &mut grid, change) && action == Action::Crop {
                    tools.selection = grid.universe().bounds();
                }
            }
        }
    }
}

fn region_edit(action: Action) -> Option<RegionEdit> {
    Some(match action {
        Action::Delete => RegionEdit::Delete,
        Action::ClearOutside | Action::Crop => RegionEdit::ClearOutside,
        Action::Invert => RegionEdit::Invert,
        Action::RotateLeft => RegionEdit::Orient(Orientation::Anticlockwise),
        Action::RotateRight => RegionEdit::Orient(Orientation::Clockwise),
        Action::FlipX => RegionEdit::Orient(Orientation::FlipX),
        Action::FlipY => RegionEdit::Orient(Orientation::FlipY),
        Action::NextPhase => RegionEdit::Advance(1),
        Action::Nudge(direction) => RegionEdit::Move { dx: direction.unit().x as i64, dy: direction.unit().y as i64 },
        _ => return None,
    })
}

/// Changes the selected cells, and keeps the selection around them. Says whether it was done.
pub(super) fn edit(tools: &mut Tools, grid: &mut Grid, change: RegionEdit) -> bool {
    let Some(area) = tools.selection else { return false };
    let mut after = change.area_after(area);
    let before = matches!(change, RegionEdit::Advance(_)).then(|| grid.board().pattern().cells.without(area));
    if !grid.apply(Edit::Region(area, change)) {
        return false;
    }
    if let Some(others) = before {
        let advanced = grid.board().pattern().cells.blended(&others, crate::life::Blend::Erase);
        after = advanced.bounds().map_or(after, |bounds| bounds.union(after));
    }
    tools.selection = after.intersection(Rect::PLANE);
    true
}
