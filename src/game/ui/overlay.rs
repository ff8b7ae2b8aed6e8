//! What the tools show on the board: the cells under the brush, the selection, and the symmetry's centre.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, CursorIcon, StrokeKind};

use super::{Gui, Layer, colour};
use crate::editing::Symmetry;
use crate::game::camera::Viewport;
use crate::game::input::Pointer;
use crate::game::tools::{Tool, Tools};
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

fn selection(gui: Gui, tools: Res<Tools>, viewport: Res<Viewport>) {
    if let Some(rect) = tools.selection_shown().map(|area| outline(&viewport, area)).filter(egui::Rect::is_positive) {
        let accent = colour(gui.palette().accent);
        gui.painter().rect(rect, 2, accent.gamma_multiply(0.08), (1.5, accent), StrokeKind::Outside);
    }
}

fn symmetry(gui: Gui, tools: Res<Tools>, viewport: Res<Viewport>) {
    if tools.brush.symmetry != Symmetry::None && tools.tool.paints() {
        let (centre, screen) = (viewport.middle_of(tools.brush.centre), gui.layout.screen);
        let stroke = (1.0, colour(gui.palette().accent).gamma_multiply(0.35));
        gui.painter().vline(centre.x, screen.y_range(), stroke);
        gui.painter().hline(screen.x_range(), centre.y, stroke);
    }
}

fn highlight(gui: Gui, tools: Res<Tools>, viewport: Res<Viewport>, pointer: Res<Pointer>) {
    let Some(cell) = pointer.position.map(|point| viewport.cell_at(point)).filter(|_| tools.stamp.is_none()) else {
        return;
    };
    match tools.tool {
        Tool::Pan => return gui.ctx().set_cursor_icon(CursorIcon::Grab),
        Tool::Select if tools.selection.is_some_and(|area| area.contains(cell)) => {
            return gui.ctx().set_cursor_icon(CursorIcon::Move);
        }
        Tool::Select => gui.ctx().set_cursor_icon(CursorIcon::Crosshair),
        _ => {}
    }
    let size = if tools.tool.paints() { tools.brush.size } else { 1 };
    let corner = cell.offset(-i64::from((size - 1) / 2), -i64::from((size - 1) / 2));
    let rect = outline(&viewport, Rect::new(corner.x, corner.y, size.into(), size.into()));
    let radius = rect.width() * if size > 3 { 0.5 } else { 0.2 / size as f32 };
    let accent = colour(gui.palette().accent);
    gui.painter().rect(rect, radius.min(255.0), accent.gamma_multiply(0.15), (1.5, accent), StrokeKind::Middle);
}
