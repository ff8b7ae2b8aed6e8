//! Actions on the whole board: undo, redo, back to the start, clear and random fill.

use bevy::prelude::*;
use web_time::{SystemTime, UNIX_EPOCH};

use super::Tools;
use crate::editing::{Edit, RegionEdit};
use crate::game::action::Action;
use crate::game::camera::Viewport;
use crate::game::grid::Grid;
use crate::life::Rect;

/// A random fill is at most this many cells wide and high.
const LARGEST_FILL: u64 = 4096;
const DENSITY: f64 = 0.4;

pub(super) fn act(
    mut actions: MessageReader<Action>,
    mut grid: ResMut<Grid>,
    tools: Res<Tools>,
    viewport: Res<Viewport>,
) {
    for action in actions.read() {
        let edit = match action {
            Action::Undo | Action::Redo => {
                grid.undo_or_redo(*action == Action::Undo);
                continue;
            }
            Action::Reset => Edit::Reset,
            Action::Clear => Edit::Clear,
            Action::RandomFill => {
                let asked = tools.selection.unwrap_or_else(|| viewport.visible());
                let area = asked.intersection(grid.universe().topology().area()).unwrap_or(asked);
                Edit::Region(middle_of(area), RegionEdit::Random { density: DENSITY, seed: fresh_seed(&grid) })
            }
            _ => continue,
        };
        grid.apply(edit);
    }
}

/// As much of the middle of `area` as one fill may take.
fn middle_of(area: Rect) -> Rect {
    let (width, height) = (area.width.min(LARGEST_FILL), area.height.min(LARGEST_FILL));
    let corner = area.centre().offset(-(width as i64 / 2), -(height as i64 / 2));
    Rect::new(corner.x, corner.y, width, height)
}

fn fresh_seed(grid: &Grid) -> u64 {
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    (now.as_nanos() as u64).wrapping_add(grid.history().edits)
}
