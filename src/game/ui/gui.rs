//! What every panel is made from: cards, the drawer, sheets, and buttons that ask for actions.

use std::sync::{Mutex, PoisonError};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::EguiPostUpdateSet;
use bevy_egui::egui::{
    self, Align, Button, Id, Response, RichText, Sense, Ui, UiBuilder, WidgetInfo, WidgetType, vec2,
};
use egui_phosphor::regular as icon;

use super::theme::{CARD_RADIUS, Screen, colour, strong};
use crate::game::action::{Action, Panel, Sheet, Switches};
use crate::game::keymap::Keymap;
use crate::game::layout::{Layout, Showing};
use crate::game::settings::Colours;
use crate::picture::Palette;

/// The panels behind "Discover", which share the drawer as tabs.
pub(super) const DISCOVER: [Panel; 4] = [Panel::Census, Panel::Plots, Panel::Search, Panel::StillLifes];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Asked>();
    app.add_systems(PostUpdate, pass_on.after(EguiPostUpdateSet::EndPass));
}

/// The actions that controls have asked for in this frame. It is behind a lock so that nested closures can share a `Gui`.
#[derive(Resource, Default)]
struct Asked(Mutex<Vec<Action>>);

fn pass_on(asked: Res<Asked>, mut actions: MessageWriter<Action>) {
    actions.write_batch(asked.0.lock().unwrap_or_else(PoisonError::into_inner).drain(..));
}

#[derive(SystemParam)]
pub(in crate::game) struct Gui<'w> {
    pub layout: Res<'w, Layout>,
    pub keymap: Res<'w, Keymap>,
    screen: Res<'w, Screen>,
    colours: Res<'w, Colours>,
    showing: Res<'w, Showing>,
    switches: Res<'w, Switches>,
    asked: Res<'w, Asked>,
}

impl Gui<'_> {
    pub fn ctx(&self) -> egui::Context {
        self.screen.0.clone()
    }

    pub fn palette(&self) -> &'static Palette {
        self.colours.0
    }

    pub fn ask(&self, action: Action) {
        self.asked.0.lock().unwrap_or_else(PoisonError::into_inner).push(action);
    }

    /// Paints over the cells and under the controls.
    pub fn painter(&self) -> egui::Painter {
        self.screen.0.layer_painter(egui::LayerId::background())
    }

    /// The action's main key, as the player has it.
    pub fn key_for(&self, action: Action) -> Option<String> {
        self.keymap.chords(action).next().map(ToString::to_string)
    }

    /// Whether the action's panel is showing, or its switch is on.
    pub fn is_on(&self, action: Action) -> bool {
        match action {
            Action::Show(panel) => self.showing.panel == Some(panel),
            _ => self.switches.is_on(action),
        }
    }

    /// On a phone the drawer takes the place of the tools.
    pub(super) fn has_room_for_tools(&self) -> bool {
        !self.layout.compact || self.showing.panel.is_none()
    }

    /// The frame of anything that floats over the board.
    pub fn card(&self) -> egui::Frame {
        let palette = self.palette();
        let frame = egui::Frame::new().fill(colour(palette.panel)).stroke((1.0, colour(palette.border)));
        frame.corner_radius(CARD_RADIUS).inner_margin(egui::Margin::symmetric(12, 8))
    }

    /// A card that fills `rect` exactly, whatever it holds.
    pub(super) fn float(&self, name: &str, rect: egui::Rect, margin: egui::Vec2, add: impl FnOnce(&mut Ui)) {
        let area = egui::Area::new(Id::new(name)).fixed_pos(rect.min).constrain(false).fade_in(false);
        area.sense(Sense::CLICK).show(&self.screen.0, |ui| {
            ui.painter().add(self.card().inner_margin(0).paint(rect.shrink(1.0)));
            ui.advance_cursor_after_rect(rect);
            let mut inside = ui.new_child(UiBuilder::new().max_rect(rect.shrink2(margin)));
            inside.set_clip_rect(rect.shrink(1.0));
            add(&mut inside);
        });
    }

    /// The drawer, under the panel's title, with what `add` puts in it scrolling if it must.
    pub fn drawer(&self, panel: Panel, add: impl FnOnce(&mut Ui)) {
        self.fixed_drawer(panel, |ui| {
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, add);
        });
    }

    /// The drawer for a panel that scrolls only a part of itself.
    pub fn fixed_drawer(&self, panel: Panel, add: impl FnOnce(&mut Ui)) {
        let has_tabs = DISCOVER.contains(&panel);
        let title = if has_tabs { "Discover" } else { Action::Show(panel).row().label };
        self.float("drawer", self.layout.drawer, vec2(12.0, 8.0), |ui| {
            if self.heading(ui, title) {
                self.ask(Action::Show(panel));
            }
            if has_tabs {
                ui.horizontal(|ui| {
                    ui.spacing_mut().item_spacing.x = 4.0;
                    DISCOVER.into_iter().for_each(|tab| self.tab(ui, Action::Show(tab)));
                });
                ui.separator();
            }
            ui.push_id(panel, add);
        });
    }

    fn tab(&self, ui: &mut Ui, action: Action) {
        let response = ui.add(Button::new(action.row().label).selected(self.is_on(action)));
        if self.explain(response, action).clicked() && !self.is_on(action) {
            self.ask(action);
        }
    }

    /// The sheet that an action opens.
    pub(super) fn sheet(&self, sheet: Sheet, width: f32, add: impl FnOnce(&mut Ui)) {
        if self.modal(Action::Ask(sheet).row().label.trim_end_matches('…'), width, add) {
            self.ask(Action::Ask(sheet));
        }
    }

    /// A card over everything, at most `width` wide. Tells whether Esc or a click has closed it.
    pub(super) fn modal(&self, title: &str, width: f32, add: impl FnOnce(&mut Ui)) -> bool {
        const MARGIN: f32 = 16.0;
        let (id, screen) = (Id::new(title), self.layout.screen);
        let top = self.layout.top_bar.top() + (screen.height() - 600.0).clamp(0.0, 56.0);
        let area = egui::Modal::default_area(id).anchor(egui::Align2::CENTER_TOP, vec2(0.0, top)).fade_in(false);
        let modal = egui::Modal::new(id).area(area).frame(self.card().inner_margin(MARGIN));
        let shown = modal.show(&self.screen.0, |ui| {
            ui.set_width(width.min(self.layout.top_bar.width() - 2.0 * MARGIN));
            ui.set_max_height(self.layout.dock.bottom() - top - 2.0 * MARGIN);
            let closed = self.heading(ui, title);
            add(ui);
            closed
        });
        shown.should_close() || shown.inner
    }

    /// Tells whether its cross was clicked.
    fn heading(&self, ui: &mut Ui, title: &str) -> bool {
        let mut closed = false;
        ui.horizontal(|ui| {
            ui.label(strong(title).size(16.0));
            ui.with_layout(egui::Layout::right_to_left(Align::Center), |ui| {
                let side = ui.spacing().interact_size.y;
                let response = ui.add(Button::new(icon::X).frame_when_inactive(false).min_size(vec2(side, side)));
                closed = self.named(response, "Close").on_hover_text("Close (Esc)").clicked();
            });
        });
        closed
    }

    /// A button with the action's icon and label.
    pub fn button(&self, ui: &mut Ui, action: Action) -> Response {
        let row = action.row();
        let response = ui.add(Button::new((row.icon, row.label)).selected(self.is_on(action)));
        self.asks(response, action)
    }

    /// A square button with the action's icon alone.
    pub fn icon_button(&self, ui: &mut Ui, action: Action) -> Response {
        let response = self.square(ui, action.row().icon, self.is_on(action));
        self.asks(response, action)
    }

    /// A square button with any icon, and `label` as its tooltip.
    pub fn icon(&self, ui: &mut Ui, glyph: &str, label: &str, selected: bool) -> Response {
        self.named(self.square(ui, glyph, selected), label).on_hover_text(label)
    }

    pub(super) fn square(&self, ui: &mut Ui, glyph: &str, selected: bool) -> Response {
        let (rect, response) = ui.allocate_exact_size(egui::Vec2::splat(self.layout.button()), Sense::click());
        let visuals = ui.style().interact_selectable(&response, selected);
        if selected || response.hovered() || response.has_focus() {
            ui.painter().rect_filled(rect, visuals.corner_radius, visuals.weak_bg_fill);
        }
        let font = egui::FontId::proportional(rect.height() / 2.0);
        ui.painter().text(rect.center(), egui::Align2::CENTER_CENTER, glyph, font, visuals.text_color());
        response
    }

    /// The one main action of a panel, in the accent colour.
    pub fn main_button(&self, ui: &mut Ui, label: &str) -> Response {
        let palette = self.palette();
        ui.add(Button::new(strong(label).color(colour(palette.on_accent))).fill(colour(palette.accent)))
    }

    /// Makes a control stand for the action: it takes its name and tooltip, and a click asks for it.
    pub fn asks(&self, response: Response, action: Action) -> Response {
        if response.clicked() {
            self.ask(action);
        }
        self.explain(response, action)
    }

    fn explain(&self, response: Response, action: Action) -> Response {
        let row = action.row();
        let tip = |ui: &mut Ui| {
            ui.horizontal(|ui| {
                ui.label(strong(row.label));
                self.keymap.chords(action).for_each(|chord| self.key_cap(ui, &chord.to_string()));
            });
            if row.help != row.label {
                ui.weak(row.help);
            }
        };
        self.named(response, row.label).on_hover_ui(tip).on_disabled_hover_ui(tip)
    }

    /// Names a control for screen readers.
    pub fn named(&self, response: Response, label: &str) -> Response {
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, response.enabled(), label));
        response
    }

    /// A key's name, drawn as a key.
    pub(super) fn key_cap(&self, ui: &mut Ui, key: &str) {
        const PADDING: egui::Vec2 = vec2(12.0, 4.0);
        let text = egui::WidgetText::from(RichText::new(key).small());
        let galley = text.into_galley(ui, Some(egui::TextWrapMode::Extend), f32::INFINITY, egui::TextStyle::Small);
        let (rect, _) = ui.allocate_exact_size(galley.size() + PADDING, Sense::hover());
        let palette = self.palette();
        ui.painter().rect(rect, 4, colour(palette.raised), (1.0, colour(palette.border)), egui::StrokeKind::Inside);
        ui.painter().galley(rect.min + PADDING / 2.0, galley, colour(palette.text));
    }
}
