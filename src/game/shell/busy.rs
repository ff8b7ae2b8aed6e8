//! Shows a save or a copy that is taking long, with a button to cancel it.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, Id};

use crate::game::base::{CANCEL, Gui, Layer, Waker, Writes};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw.in_set(Layer::Dialogs));
}

fn draw(gui: Gui, writes: Res<Writes>, waker: Res<Waker>) {
    if writes.is_busy() {
        waker.wake_soon();
    }
    let Some((label, elapsed)) = writes.slow() else { return };
    let area = egui::Area::new(Id::new("busy")).pivot(Align2::CENTER_TOP).fixed_pos(gui.layout.free.center_top());
    area.show(&gui.ctx(), |ui| {
        ui.set_max_width(gui.layout.free.width().min(360.0) - 32.0);
        gui.card().show(ui, |ui| {
            ui.label(label);
            ui.horizontal(|ui| {
                gui.named(gui.asks(ui.button("Cancel"), CANCEL), "Cancel");
                ui.weak(format!("{} s so far", elapsed.as_secs()));
            });
        });
    });
}
