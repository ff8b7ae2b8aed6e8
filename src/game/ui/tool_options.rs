//! The strip over the board that holds what the tool, the selection or the stamp in hand can do.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Id, Response, Ui, vec2};
use egui_phosphor::regular as icon;

use super::{Gui, Layer};
use crate::editing::{Brush, Edit, Shape, StampMode, Symmetry};
use crate::game::action::Action::{self, *};
use crate::game::camera::Viewport;
use crate::game::grid::Grid;
use crate::game::tools::{Tool, Tools};

const TURNS: [Action; 5] = [RotateLeft, RotateRight, FlipX, FlipY, NextPhase];
const SHAPES: [(Shape, &str, &str); 3] = [
    (Shape::Line, icon::LINE_SEGMENT, "Line"),
    (Shape::Rectangle, icon::RECTANGLE, "Rectangle"),
    (Shape::Ellipse, icon::CIRCLE, "Ellipse"),
];
const MODES: [(StampMode, &str, &str); 3] = [
    (StampMode::Or, icon::UNITE_SQUARE, "Or: add the stamp's cells"),
    (StampMode::Xor, icon::EXCLUDE_SQUARE, "Xor: flip the cells under it"),
    (StampMode::Replace, icon::SUBTRACT_SQUARE, "Replace: empty its box first"),
];
const BRUSHES: [u32; 7] = [1, 2, 3, 5, 9, 21, Brush::MAX_SIZE];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw.in_set(Layer::Bars));
}

fn draw(gui: Gui, mut tools: ResMut<Tools>, mut grid: ResMut<Grid>, viewport: Res<Viewport>) {
    let holds_something = tools.stamp.is_some() || tools.selection.is_some();
    if !gui.has_room_for_tools() || tools.tool == Tool::Pan && !holds_something {
        return;
    }
    let strip = gui.layout.options;
    let area = egui::Area::new(Id::new("tool options")).fixed_pos(strip.min).constrain(false).fade_in(false);
    area.sense(egui::Sense::CLICK).show(&gui.ctx(), |ui| {
        ui.set_max_width(strip.width());
        gui.card().inner_margin(3).show(ui, |ui| {
            ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
            ui.spacing_mut().interact_size.y = gui.layout.button();
            ui.horizontal_wrapped(|ui| match tools.tool {
                _ if tools.stamp.is_some() => for_stamp(ui, &gui, &mut tools, &mut grid),
                Tool::Select | Tool::Pan if holds_something => for_selection(ui, &gui),
                Tool::Select | Tool::Pan => icons(ui, &gui, &[SelectAll, Paste, RandomFill, Clear]),
                Tool::Inspect => icons(ui, &gui, &[NeighbourCounts, NextGeneration, Labels, Identify]),
                Tool::Draw | Tool::Erase | Tool::Shapes => for_brush(ui, &gui, &mut tools, &viewport),
            });
        });
    });
}

fn icons(ui: &mut Ui, gui: &Gui, actions: &[Action]) {
    for &action in actions {
        gui.icon_button(ui, action);
    }
}

fn flat(ui: &mut Ui, glyph: &str, text: &str) -> Response {
    ui.add(egui::Button::new((glyph, text)).frame_when_inactive(false).wrap_mode(egui::TextWrapMode::Extend))
}

fn for_stamp(ui: &mut Ui, gui: &Gui, tools: &mut Tools, grid: &mut ResMut<Grid>) {
    icons(ui, gui, &TURNS);
    for (mode, glyph, label) in MODES {
        if gui.icon(ui, glyph, label, tools.stamp_mode == mode).clicked() {
            tools.stamp_mode = mode;
        }
    }
    if let Some(rule) = tools.stamp.as_ref().map(|stamp| stamp.rule()).filter(|&rule| rule != grid.universe().rule()) {
        let response = flat(ui, icon::WARNING, "Use its rule").on_hover_text(format!("Run the board under {rule}"));
        if gui.named(response, "Use its rule").clicked() {
            grid.apply(Edit::SetRule(rule));
        }
    }
    gui.named(gui.asks(flat(ui, icon::CHECK, "Done"), Cancel), "Done");
}

fn for_selection(ui: &mut Ui, gui: &Gui) {
    icons(ui, gui, &[Copy, Cut, Delete]);
    icons(ui, gui, &TURNS);
    icons(ui, gui, &[Invert, RandomFill, Crop, ClearOutside, Identify, AddToLibrary, Cancel]);
}

fn for_brush(ui: &mut Ui, gui: &Gui, tools: &mut Tools, viewport: &Viewport) {
    if tools.tool == Tool::Shapes {
        for (shape, glyph, label) in SHAPES {
            if gui.icon(ui, glyph, label, tools.shape == shape).clicked() {
                tools.shape = shape;
            }
        }
        tools.filled ^= gui.icon(ui, icon::PAINT_BUCKET, "Filled", tools.filled).clicked();
    }
    let size = gui.named(flat(ui, icon::PAINT_BRUSH, &tools.brush.size.to_string()), "Brush size");
    egui::Popup::menu(&size.on_hover_text("Brush size")).show(|ui| {
        for size in BRUSHES {
            ui.selectable_value(&mut tools.brush.size, size, format!("{size} × {size}"));
        }
    });
    let symmetry = gui.icon(ui, icon::BUTTERFLY, "Symmetry", tools.brush.symmetry != Symmetry::None);
    egui::Popup::menu(&symmetry).show(|ui| {
        for symmetry in Symmetry::ALL {
            if ui.selectable_value(&mut tools.brush.symmetry, symmetry, symmetry_name(symmetry)).clicked() {
                tools.brush.centre = viewport.cell_at(gui.layout.free.center());
            }
        }
    });
    for (action, text) in [(RandomFill, "Random"), (Clear, "Clear")] {
        match gui.layout.compact && tools.tool == Tool::Shapes {
            true => gui.icon_button(ui, action),
            false => gui.asks(flat(ui, action.row().icon, text), action),
        };
    }
}

fn symmetry_name(symmetry: Symmetry) -> &'static str {
    match symmetry {
        Symmetry::None => "No symmetry",
        Symmetry::MirrorX => "Mirror left and right",
        Symmetry::MirrorY => "Mirror top and bottom",
        Symmetry::MirrorBoth => "Mirror both ways",
        Symmetry::Rotate2 => "Half turn",
        Symmetry::Rotate4 => "Quarter turns",
        Symmetry::Kaleidoscope => "Kaleidoscope",
    }
}
