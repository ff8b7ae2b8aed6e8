//! One press, drag and release on the board: a stroke, a shape, a selection, a move, or a stamp being placed.

use bevy::prelude::*;

use super::{Tool, Tools};
use crate::editing::{Edit, RegionEdit, StampMode, Stroke};
use crate::game::camera::Viewport;
use crate::game::grid::Grid;
use crate::game::input::{Gesture, Pointer};
use crate::game::notice::Notice;
use crate::life::{Cell, Rect, Snapshot};

pub(super) struct Drag {
    from: Cell,
    to: Cell,
    kind: Kind,
}

enum Kind {
    Stroke(Stroke),
    Shape(Snapshot),
    Select,
    Move(Snapshot),
    Stamp,
}

impl Drag {
    /// How far the selection is being moved, if it is.
    pub(super) fn movement(&self) -> Option<(i64, i64)> {
        matches!(self.kind, Kind::Move(_)).then(|| (self.to.x - self.from.x, self.to.y - self.from.y))
    }
}

/// Cells that the player is about to put down, and how far they are shifted.
#[derive(Resource, Default)]
pub(in crate::game) struct Ghost(pub Option<(Snapshot, Cell)>);

pub(super) fn follow(
    mut gestures: MessageReader<Gesture>,
    mut tools: ResMut<Tools>,
    mut grid: ResMut<Grid>,
    viewport: Res<Viewport>,
    mut notices: MessageWriter<Notice>,
) {
    let too_far = viewport.pixels_per_cell() < 1.0 && tools.tool.paints() && tools.stamp.is_none();
    for &gesture in gestures.read() {
        match gesture {
            Gesture::Press(_) if too_far => drop(notices.write(Notice::info("Zoom in to paint"))),
            Gesture::Drag(_) if too_far => tools.drag = None,
            Gesture::Press(point) => {
                let cell = viewport.cell_at(point);
                tools.drag = begin(&tools, &grid, cell).map(|kind| Drag { from: cell, to: cell, kind });
                reach(&mut tools, &mut grid, cell);
            }
            Gesture::Drag(point) if tools.drag.as_ref().is_some_and(|drag| drag.to != viewport.cell_at(point)) => {
                reach(&mut tools, &mut grid, viewport.cell_at(point));
            }
            Gesture::Release => finish(&mut tools, &mut grid),
            Gesture::Abandon => {
                tools.drag = None;
                grid.abandon();
            }
            _ => {}
        }
    }
}

fn begin(tools: &Tools, grid: &Grid, cell: Cell) -> Option<Kind> {
    let stroke = |alive| Kind::Stroke(Stroke::begin(tools.brush, alive));
    Some(match (tools.tool, tools.selection) {
        _ if tools.stamp.is_some() => Kind::Stamp,
        (Tool::Draw, _) => stroke(!grid.universe().get(cell)),
        (Tool::Erase, _) => stroke(false),
        (Tool::Shapes, _) => Kind::Shape(Snapshot::default()),
        (Tool::Select, Some(area)) if area.contains(cell) => Kind::Move(grid.board().pattern().cells.cropped(area)),
        (Tool::Select, _) => Kind::Select,
        (Tool::Pan | Tool::Inspect, _) => return None,
    })
}

fn reach(tools: &mut Tools, grid: &mut Grid, cell: Cell) {
    let Some(drag) = &mut tools.drag else { return };
    drag.to = cell;
    match &mut drag.kind {
        Kind::Stroke(stroke) => _ = grid.add(stroke.reach(cell)),
        Kind::Shape(cells) => {
            let max_memory = grid.universe().options().max_memory;
            let shape = tools.shape.cells(drag.from, cell, tools.filled, &tools.brush, max_memory);
            *cells = grid.or_complain(shape).unwrap_or_default();
        }
        // A click without a drag only drops the selection.
        Kind::Select => tools.selection = (drag.from != cell).then(|| Rect::spanning(drag.from, cell)),
        Kind::Move(_) | Kind::Stamp => {}
    }
}

fn finish(tools: &mut Tools, grid: &mut Grid) {
    grid.commit();
    let Some(drag) = tools.drag.take() else { return };
    if let Some((dx, dy)) = drag.movement() {
        super::selection::edit(tools, grid, RegionEdit::Move { dx, dy });
    }
    let (cells, mode) = match (drag.kind, &tools.stamp) {
        (Kind::Shape(cells), _) => (Some(cells), StampMode::Or),
        (Kind::Stamp, Some(stamp)) => (grid.or_complain(stamp.at(drag.to)), tools.stamp_mode),
        _ => return,
    };
    if let Some(cells) = cells {
        grid.apply(Edit::Stamp { cells, mode });
    }
}

pub(super) fn show_ghost(tools: Res<Tools>, pointer: Res<Pointer>, viewport: Res<Viewport>, mut ghost: ResMut<Ghost>) {
    let (dx, dy) = tools.drag.as_ref().and_then(Drag::movement).unwrap_or_default();
    let next = match (tools.drag.as_ref().map(|drag| &drag.kind), &tools.stamp) {
        (Some(Kind::Shape(cells) | Kind::Move(cells)), _) => Some((cells.clone(), Cell::new(dx, dy))),
        (_, Some(stamp)) => pointer.position.map(|point| (stamp.cells().clone(), viewport.cell_at(point))),
        _ => None,
    };
    if next.is_some() || ghost.0.is_some() {
        ghost.0 = next;
    }
}
