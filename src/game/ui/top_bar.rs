//! The top bar: the menu, what is on the board, and the ways into the library, the lessons and the analyses.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align, Button, Label, RichText, Sense, Ui, vec2};
use egui_phosphor::regular as icon;

use super::cards::DISCOVER;
use super::{Gui, Layer, colour, menu, strong};
use crate::game::action::{Action, Panel, Sheet};
use crate::game::grid::Grid;
use crate::picture::BOAT;

/// A narrower bar leaves out the game's name, and the rule's spelling beside its name.
const ROOMY: f32 = 1000.0;
const LONGEST_RULE: usize = 18;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw.in_set(Layer::Bars));
}

fn draw(gui: Gui, grid: Res<Grid>) {
    let bar = gui.layout.top_bar;
    let roomy = bar.width() >= ROOMY;
    gui.float("top bar", bar, vec2(8.0, 4.0), |ui| {
        ui.with_layout(egui::Layout::left_to_right(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = if gui.layout.compact { 0.0 } else { 4.0 };
            logo(ui, &gui);
            if roomy {
                ui.label(strong("Lifeboat").size(16.0));
            }
            menu::button(ui, &gui);
            let mut right = ui.new_child(
                egui::UiBuilder::new().max_rect(ui.max_rect()).layout(egui::Layout::right_to_left(Align::Center)),
            );
            places(&mut right, &gui);
            let room = right.min_rect().left() - ui.cursor().left() - 8.0;
            subject(ui, &gui, &grid, room, roomy);
        });
    });
}

fn logo(ui: &mut Ui, gui: &Gui) {
    const PITCH: f32 = 7.0;
    let (rect, _) = ui.allocate_exact_size(vec2(28.0, 3.0 * PITCH), Sense::hover());
    for (x, y) in BOAT {
        let corner = rect.min + vec2(4.0, 0.0) + vec2(x as f32, y as f32) * PITCH;
        let cell = egui::Rect::from_min_size(corner, egui::Vec2::splat(PITCH - 1.0));
        ui.painter().rect_filled(cell, 2, colour(gui.palette().accent));
    }
}

/// From right to left.
fn places(ui: &mut Ui, gui: &Gui) {
    if !gui.layout.compact {
        gui.icon_button(ui, Action::Ask(Sheet::Help));
    }
    let discovering = DISCOVER.into_iter().find(|&panel| gui.is_on(Action::Show(panel)));
    for (panel, glyph, label) in [
        (discovering.unwrap_or(DISCOVER[0]), icon::BINOCULARS, "Discover"),
        (Panel::Learn, icon::GRADUATION_CAP, "Learn"),
        (Panel::Library, icon::BOOKS, "Library"),
    ] {
        let (action, on) = (Action::Show(panel), gui.is_on(Action::Show(panel)));
        let response = match gui.layout.compact {
            true => gui.square(ui, glyph, on),
            false => ui.add(Button::new(label).selected(on).frame_when_inactive(on)),
        };
        gui.named(gui.asks(response, action), label);
    }
}

/// The pattern's name, in as much of `room` as its rule and world leave.
fn subject(ui: &mut Ui, gui: &Gui, grid: &Grid, room: f32, roomy: bool) {
    let rule = grid.universe().rule();
    let mut spelling = rule.to_string();
    if spelling.chars().count() > LONGEST_RULE {
        spelling = spelling.chars().take(LONGEST_RULE - 1).chain(['…']).collect();
    }
    let rule = match rule.name() {
        Some(name) if roomy => format!("{name}  {spelling}"),
        Some(name) => name.to_owned(),
        None => spelling,
    };
    let chips = [(Panel::Rule, rule), (Panel::World, grid.universe().topology().describe())];
    let chips = if gui.layout.compact { &[][..] } else { &chips };
    let edited = (grid.board().is_edited() && !gui.layout.compact).then_some("· edited");
    let font = egui::TextStyle::Button.resolve(ui.style());
    let width = |text: &str| ui.painter().layout_no_wrap(text.into(), font.clone(), default()).size().x + 28.0;
    let taken: f32 = chips.iter().map(|(_, text)| text.as_str()).chain(edited).map(width).sum();

    ui.scope(|ui| {
        ui.set_max_width((room - taken).max(24.0));
        let name = ui.add(Label::new(grid.name()).truncate().show_tooltip_when_elided(false).sense(Sense::click()));
        gui.asks(name.on_hover_cursor(egui::CursorIcon::PointingHand), Action::Show(Panel::About));
    });
    if let Some(edited) = edited {
        ui.label(RichText::new(edited).weak());
    }
    for (panel, text) in chips {
        ui.add_space(4.0);
        let action = Action::Show(*panel);
        gui.asks(ui.add(Button::new(text.as_str()).selected(gui.is_on(action))), action);
    }
}
