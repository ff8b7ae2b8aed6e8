//! What floats over the board: cards, the drawer and sheets.

use bevy_egui::egui::{self, Align, Button, Id, Sense, Ui, UiBuilder, vec2};
use egui_phosphor::regular as icon;

use super::gui::Gui;
use super::theme::{CARD_RADIUS, colour, strong};
use crate::game::action::{Action, Panel, Sheet};

/// The panels behind "Discover", which share the drawer as tabs.
pub(super) const DISCOVER: [Panel; 4] = [Panel::Census, Panel::Plots, Panel::Search, Panel::StillLifes];

impl Gui<'_> {
    /// The frame of anything that floats over the board.
    pub fn card(&self) -> egui::Frame {
        let palette = self.palette();
        let frame = egui::Frame::new().fill(colour(palette.panel)).stroke((1.0, colour(palette.border)));
        frame.corner_radius(CARD_RADIUS).inner_margin(egui::Margin::symmetric(12, 8))
    }

    /// A card that fills `rect` exactly, whatever it holds.
    pub(super) fn float(&self, name: &str, rect: egui::Rect, margin: egui::Vec2, add: impl FnOnce(&mut Ui)) {
        let area = egui::Area::new(Id::new(name)).fixed_pos(rect.min).constrain(false).fade_in(false);
        area.sense(Sense::CLICK).show(&self.ctx(), |ui| {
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
        let shown = modal.show(&self.ctx(), |ui| {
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
}
