//! What the tools show on the board: the cells under the brush, the selection, and the symmetry's centre.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, CursorIcon, StrokeKind};

use super::select::SELECT;
use super::stamp::STAMP;
use crate::editing::Symmetry;
use crate::game::base::{Gui, Layer, colour};
use crate::game::board::{ActiveBrush, ActiveTool, Ghost, Pointer, Selection, Viewport};
use crate::life::Rect;

/// An outline is at least this many points across, so that it can be seen from afar.
const LEAST_OUTLINE: egui::Vec2 = egui::Vec2::splat(3.0);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, (selection, symmetry, highlight).chain().in_set(Layer::Overlay));
}

fn outline(viewport: &Viewport, cells: Rect) -> egui::Rect {
    let near = egui::Rect::from_min_size(egui::Pos2::ZERO, viewport.size).expand(64.0);
    let rect = viewport.rect_of(cells);
    egui::Rect::from_center_size(rect.center(), rect.size().max(LEAST_OUTLINE)).intersect(near)
}

fn selection(gui: Gui, selection: Res<Selection>, tool: Res<ActiveTool>, ghost: Res<Ghost>, viewport: Res<Viewport>) {
    // While a selection is being moved, its outline goes with its ghost.
    let shift = ghost.0.as_ref().filter(|_| tool.get() == SELECT).map(|&(_, shift)| shift).unwrap_or_default();
    let rect = selection.0.map(|area| outline(&viewport, area.translated(shift.x, shift.y)));
    if let Some(rect) = rect.filter(egui::Rect::is_positive) {
        let accent = colour(gui.palette().accent);
        gui.painter().rect(rect, 2, accent.gamma_multiply(0.08), (1.5, accent), StrokeKind::Outside);
    }
}

fn symmetry(gui: Gui, tool: Res<ActiveTool>, brush: Res<ActiveBrush>, viewport: Res<Viewport>) {
    if brush.0.symmetry != Symmetry::None && tool.get().paints {
        let (centre, screen) = (viewport.middle_of(brush.0.centre), gui.layout.screen);
        let stroke = (1.0, colour(gui.palette().accent).gamma_multiply(0.35));
        gui.painter().vline(centre.x, screen.y_range(), stroke);
        gui.painter().hline(screen.x_range(), centre.y, stroke);
    }
}

fn highlight(
    gui: Gui,
    tool: Res<ActiveTool>,
    brush: Res<ActiveBrush>,
    selection: Res<Selection>,
    viewport: Res<Viewport>,
    pointer: Res<Pointer>,
) {
    let tool = tool.get();
    let Some(cell) = pointer.position.map(|point| viewport.cell_at(point)).filter(|_| tool != STAMP) else { return };
    if tool.pans {
        return gui.ctx().set_cursor_icon(CursorIcon::Grab);
    } else if tool == SELECT && selection.0.is_some_and(|area| area.contains(cell)) {
        return gui.ctx().set_cursor_icon(CursorIcon::Move);
    } else if tool == SELECT {
        gui.ctx().set_cursor_icon(CursorIcon::Crosshair);
    }
    let size = if tool.paints { brush.0.size } else { 1 };
    let corner = cell.offset(-i64::from((size - 1) / 2), -i64::from((size - 1) / 2));
    let rect = outline(&viewport, Rect::new(corner.x, corner.y, size.into(), size.into()));
    let radius = rect.width() * if size > 3 { 0.5 } else { 0.2 / size as f32 };
    let accent = colour(gui.palette().accent);
    gui.painter().rect(rect, radius.min(255.0), accent.gamma_multiply(0.15), (1.5, accent), StrokeKind::Middle);
}
