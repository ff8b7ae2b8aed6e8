//! Controls that take text. Each is noted as it is drawn, so that a touch on it can raise an on-screen keyboard.

use std::sync::Mutex;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, DragValue, Rect, Response, TextEdit, Ui};

use crate::game::base::{Gui, Layer};
use crate::locks::lock;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<TextFields>();
    app.add_systems(EguiPrimaryContextPass, (|fields: Res<TextFields>| lock(&fields.0).clear()).before(Layer::Board));
}

/// Where each text field of this frame is, and whether it has the focus.
#[derive(Resource, Default)]
pub struct TextFields(pub Mutex<Vec<(Rect, bool)>>);

/// Whether Enter has just been pressed in a text box.
pub fn was_entered(text_box: &Response) -> bool {
    text_box.lost_focus() && text_box.ctx.input(|input| input.key_pressed(egui::Key::Enter))
}

impl Gui<'_> {
    /// A box for one line, which shows `example` while it is empty.
    pub fn text_box(&self, ui: &mut Ui, text: &mut String, example: &str) -> Response {
        self.text_field(ui, TextEdit::singleline(text).hint_text(example).desired_width(f32::INFINITY).margin(8))
    }

    /// A box for several lines.
    pub fn text_area(&self, ui: &mut Ui, text: &mut String, example: &str) -> Response {
        let edit = TextEdit::multiline(text).hint_text(example).desired_rows(3);
        self.text_field(ui, edit.desired_width(f32::INFINITY).margin(8))
    }

    /// A number to drag or type.
    pub fn number(&self, ui: &mut Ui, number: DragValue) -> Response {
        self.text_field(ui, number)
    }

    /// Numbers, each after its name.
    pub fn numbers<'a>(&self, ui: &mut Ui, fields: impl IntoIterator<Item = (&'a str, DragValue<'a>)>) {
        egui::Grid::new("numbers").show(ui, |ui| {
            for (name, field) in fields {
                ui.label(name);
                self.named(self.number(ui, field), &format!("Set {name}"));
                ui.end_row();
            }
        });
    }

    fn text_field(&self, ui: &mut Ui, field: impl egui::Widget) -> Response {
        let response = ui.add(field);
        if ui.memory(|memory| memory.is_above_modal_layer(response.layer_id)) {
            let has_focus = ui.memory(|memory| memory.has_focus(response.id));
            lock(&self.text_fields.0).push((response.interact_rect, has_focus));
        }
        response
    }
}
