//! The command palette: every action, found by typing part of its name.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Key, Modifiers};

use super::{Gui, Layer, menu};
use crate::game::action::{Action, Row, Sheet, rows};
use crate::game::layout::Showing;

const LIST_HEIGHT: f32 = 340.0;
const ITSELF: Action = Action::Ask(Sheet::Commands);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw.in_set(Layer::Sheets));
}

#[derive(Default)]
struct Search {
    text: String,
    highlighted: usize,
}

fn draw(gui: Gui, showing: Res<Showing>, mut search: Local<Search>) {
    if showing.sheet != Some(Sheet::Commands) {
        *search = Search::default();
        return;
    }
    gui.sheet(Sheet::Commands, 440.0, |ui| {
        let keys = [Key::ArrowUp, Key::ArrowDown, Key::Enter];
        let [up, down, enter] = keys.map(|key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)));
        let edit = egui::TextEdit::singleline(&mut search.text).hint_text("Type a command");
        let typing = ui.add(edit.desired_width(f32::INFINITY).margin(8));
        typing.request_focus();
        let found = matching(&search.text);
        let moved = (search.highlighted + down).saturating_sub(up).min(found.len().saturating_sub(1));
        search.highlighted = if typing.changed() { 0 } else { moved };

        let height = LIST_HEIGHT.min(ui.available_height());
        egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (index, row) in found.iter().enumerate() {
                let highlighted = index == search.highlighted;
                let response = menu::entry(ui, &gui, row.action, highlighted);
                if highlighted && (up + down > 0 || typing.changed()) {
                    response.scroll_to_me(None);
                }
                if response.clicked() || highlighted && enter > 0 {
                    gui.ask(ITSELF);
                    gui.ask(row.action);
                }
            }
            if found.is_empty() {
                ui.weak("No command has those words.");
            }
        });
    });
}

/// The actions whose label or help has every word of `text`; those whose label begins with it come first.
fn matching(text: &str) -> Vec<&'static Row> {
    let text = text.trim().to_lowercase();
    let has_words = |words: String| text.split_whitespace().all(|word| words.to_lowercase().contains(word));
    let wanted =
        |row: &&Row| ![ITSELF, Action::Cancel].contains(&row.action) && has_words([row.label, row.help].join(" "));
    let mut found: Vec<_> = rows().filter(wanted).collect();
    found.sort_by_key(|row| (!row.label.to_lowercase().starts_with(&text), !has_words(row.label.into())));
    found
}
