//! The rail: the tools, undo and redo.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align, vec2};

use crate::game::base::{Gui, Layer, Place};
use crate::game::board::{REDO, UNDO};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw.in_set(Layer::Bars));
}

fn draw(gui: Gui) {
    if !gui.has_room_for_tools() {
        return;
    }
    let buttons: Vec<_> = gui.offered_at(Place::Rail).chain([UNDO, REDO]).collect();
    let (side, margin) = (gui.layout.button(), if gui.layout.compact { 4.0 } else { 6.0 });
    let mut ui = gui.fixed_card("rail", gui.layout.rail, vec2(margin, margin));
    // One column, two columns or one row, as the layout has it, evenly spread.
    let inner = ui.max_rect();
    let columns = if gui.layout.compact { buttons.len() } else { (inner.width() / side) as usize }.max(1);
    let rows = buttons.len().div_ceil(columns);
    let gaps = vec2((columns - 1).max(1) as f32, (rows - 1).max(1) as f32);
    let pitch = (inner.size() - egui::Vec2::splat(side)) / gaps;
    for (index, &action) in buttons.iter().enumerate() {
        let corner = inner.min + pitch * vec2((index % columns) as f32, (index / columns) as f32);
        let place = egui::UiBuilder::new().max_rect(egui::Rect::from_min_size(corner.round(), vec2(side, side)));
        let mut ui = ui.new_child(place.layout(egui::Layout::top_down(Align::Min)));
        ui.add_enabled_ui(gui.actions.is_enabled(action), |ui| gui.icon_button(ui, action));
    }
    if columns == 1 {
        let tools = buttons.len() - 2;
        let y = inner.top() + pitch.y * tools as f32 - (pitch.y - side) / 2.0;
        ui.painter().hline(inner.x_range().shrink(4.0), y, ui.visuals().window_stroke);
    }
}
