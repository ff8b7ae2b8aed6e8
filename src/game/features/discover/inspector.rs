//! Why cells change: the card for the cell under the pointer, neighbour counts, and the coming births and deaths.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, FontId, Id, Order, StrokeKind, vec2};
use egui_phosphor::regular as icon;

use super::identify::IDENTIFY;
use super::labels::LABELS;
use crate::analysis::{self, Cause, Fate};
use crate::game::base::{Action, AddAction, Gui, Layer, Section, colour, strong};
use crate::game::board::{AddTool, Drag, Grid, Pointer, Tool, Viewport, using};
use crate::life::{Cell, Rect};

const INSPECT: Tool = Tool::new(
    Action::new("inspect", icon::MAGNIFYING_GLASS, "Inspect", Section::Paint)
        .help("See why a cell lives or dies")
        .keys(&["6"]),
)
.hovering();
const NEIGHBOUR_COUNTS: Action = Action::new("neighbour-counts", icon::HASH, "Neighbour counts", Section::Explore)
    .help("Write each cell's count of neighbours on it");
const NEXT_GENERATION: Action = Action::new("next-generation", icon::EYE, "Coming births and deaths", Section::Explore)
    .help("Mark what the next generation changes");

/// The least points a cell at which a number can be read, and a mark seen.
const COUNTS_FROM: f64 = 11.0;
const MARKS_FROM: f64 = 6.0;

pub(super) fn plugin(app: &mut App) {
    // It follows the pointer, and has no use for drags.
    app.add_tool(INSPECT, |_: In<Drag>| {}).add_switch(NEIGHBOUR_COUNTS).add_switch(NEXT_GENERATION);
    app.add_systems(EguiPrimaryContextPass, (overlays, card.run_if(using(INSPECT))).chain().in_set(Layer::Overlay));
    app.add_systems(EguiPrimaryContextPass, options.run_if(using(INSPECT)).in_set(Layer::Bars));
}

fn options(gui: Gui) {
    gui.tool_options(|ui| gui.icon_buttons(ui, [NEIGHBOUR_COUNTS, NEXT_GENERATION, LABELS, IDENTIFY]));
}

fn square(viewport: &Viewport, cell: Cell) -> egui::Rect {
    viewport.rect_of(Rect::spanning(cell, cell))
}

fn overlays(gui: Gui, grid: Res<Grid>, viewport: Res<Viewport>) {
    let wanted = [(NEIGHBOUR_COUNTS, COUNTS_FROM), (NEXT_GENERATION, MARKS_FROM)];
    let [counts, marks] = wanted.map(|(action, from)| gui.actions.is_on(action) && viewport.zoom >= from);
    if wanted.iter().any(|&(action, from)| gui.actions.is_on(action) && viewport.zoom < from) {
        gui.ask_to_zoom_in();
    }
    if !counts && !marks {
        return;
    }
    let (painter, palette, zoom) = (gui.painter(), gui.palette(), viewport.zoom as f32);
    for near in analysis::surroundings(grid.universe(), viewport.visible()) {
        let square = square(&viewport, near.cell);
        if marks && near.will_live && !near.is_alive {
            painter.circle_stroke(square.center(), zoom * 0.36, ((zoom / 12.0).max(1.0), colour(palette.young)));
        } else if marks && near.is_alive && !near.will_live {
            painter.rect_filled(square.shrink(zoom * 0.14), zoom * 0.14, colour(palette.accent));
        }
        if counts && (near.neighbours > 0 || near.is_alive) {
            let ink = colour(if near.is_alive { palette.board } else { palette.secondary });
            painter.text(
                square.center(),
                Align2::CENTER_CENTER,
                near.neighbours,
                FontId::proportional((zoom * 0.3).round() * 2.0),
                ink,
            );
        }
    }
}

fn card(gui: Gui, grid: Res<Grid>, viewport: Res<Viewport>, pointer: Res<Pointer>) {
    let Some(point) = pointer.position else { return };
    let (cell, universe, palette, zoom) =
        (viewport.cell_at(point), grid.universe(), gui.palette(), viewport.zoom as f32);
    let Some(fate) = Fate::at(universe, cell) else { return };
    for neighbour in analysis::neighbours(universe, cell) {
        let (ink, width) = if universe.get(neighbour) { (palette.text, 2.5) } else { (palette.secondary, 1.0) };
        let glow = colour(palette.text).gamma_multiply(0.08);
        gui.painter().rect(
            square(&viewport, neighbour).shrink(1.0),
            zoom * 0.2,
            glow,
            (width, colour(ink)),
            StrokeKind::Inside,
        );
    }
    let ink = match fate.cause {
        Cause::Born | Cause::Survives => palette.young,
        Cause::StaysDead => palette.text,
        _ => palette.accent,
    };
    // Above or below the neighbours, whichever has room.
    let near = square(&viewport, cell).expand(zoom + 12.0);
    let is_high = near.top() < gui.layout.free.top() + 72.0;
    let (pivot, place) =
        if is_high { (Align2::CENTER_TOP, near.center_bottom()) } else { (Align2::CENTER_BOTTOM, near.center_top()) };
    let area = egui::Area::new(Id::new("inspector")).order(Order::Tooltip).interactable(false).fade_in(false);
    area.pivot(pivot).fixed_pos(place).show(&gui.ctx(), |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.spacing_mut().item_spacing = vec2(0.0, 2.0);
        gui.card().show(ui, |ui| {
            ui.label(strong(fate.cause.words()).color(colour(ink)));
            ui.weak(fate.reason);
        });
    });
}
