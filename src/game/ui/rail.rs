//! The rail: the six tools, undo and redo.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align, vec2};

use super::{Gui, Layer};
use crate::game::action::{Action, Tool};
use crate::game::grid::Grid;

const TOOLS: [Tool; 6] = [Tool::Draw, Tool::Erase, Tool::Shapes, Tool::Select, Tool::Pan, Tool::Inspect];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw.in_set(Layer::Bars));
}

fn draw(gui: Gui, grid: Res<Grid>) {
    if !gui.has_room_for_tools() {
        return;
    }
    let (rail, side) = (gui.layout.rail, gui.layout.button());
    let margin = if gui.layout.compact { 4.0 } else { 6.0 };
    let steps = [(Action::Undo, grid.board().can_undo()), (Action::Redo, grid.board().can_redo())];
    let buttons: Vec<_> = TOOLS.into_iter().map(|tool| (Action::Use(tool), true)).chain(steps).collect();
    gui.float("rail", rail, vec2(margin, margin), |ui| {
        // One column, two columns or one row, as the layout has it, evenly spread.
        let inner = ui.max_rect();
        let columns = if gui.layout.compact { buttons.len() } else { (inner.width() / side) as usize }.max(1);
        let rows = buttons.len().div_ceil(columns);
        let gaps = vec2((columns - 1).max(1) as f32, (rows - 1).max(1) as f32);
        let pitch = (inner.size() - egui::Vec2::splat(side)) / gaps;
        for (index, &(action, enabled)) in buttons.iter().enumerate() {
            let corner = inner.min + pitch * vec2((index % columns) as f32, (index / columns) as f32);
            let place = egui::UiBuilder::new().max_rect(egui::Rect::from_min_size(corner.round(), vec2(side, side)));
            let mut ui = ui.new_child(place.layout(egui::Layout::top_down(Align::Min)));
            ui.add_enabled_ui(enabled, |ui| gui.icon_button(ui, action));
        }
        if columns == 1 {
            let y = inner.top() + pitch.y * TOOLS.len() as f32 - (pitch.y - side) / 2.0;
            ui.painter().hline(inner.x_range().shrink(4.0), y, ui.visuals().window_stroke);
        }
    });
}
