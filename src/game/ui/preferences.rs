//! The settings panel: theme, size, motion and keys.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align, Button, Ui};

use super::{Gui, Layer};
use crate::game::action::{Panel, Row, SECTIONS};
use crate::game::input::Rebinding;
use crate::game::keymap::Preset;
use crate::game::layout::showing;
use crate::game::platform::host;
use crate::game::settings::Settings;
use crate::picture::Theme;

const THEMES: [(Theme, &str); 3] =
    [(Theme::Dark, "Dark"), (Theme::Light, "Light"), (Theme::ColourBlind, "Colour-blind")];
const SCALES: [(f32, &str); 5] = [(0.75, "75%"), (1.0, "100%"), (1.25, "125%"), (1.5, "150%"), (2.0, "200%")];
const PRESETS: [(Preset, &str); 2] = [(Preset::Lifeboat, "Lifeboat"), (Preset::Golly, "Golly")];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw.run_if(showing(Panel::Settings)).in_set(Layer::Panels));
    app.add_systems(
        Last,
        (|mut rebinding: ResMut<Rebinding>| rebinding.0 = None).run_if(not(showing(Panel::Settings))),
    );
}

fn draw(gui: Gui, mut stored: ResMut<Settings>, mut rebinding: ResMut<Rebinding>) {
    let mut settings = stored.clone();
    gui.drawer(Panel::Settings, |ui| {
        gui.section(ui, "Theme");
        gui.choice(ui, &mut settings.theme, &THEMES);
        gui.section(ui, "Size of the controls");
        gui.choice(ui, &mut settings.scale, &SCALES);
        if gui.layout.scale < stored.usable_scale() {
            ui.weak(format!("This window has room for {}%.", gui.layout.scale * 100.0));
        }
        ui.checkbox(&mut settings.reduced_motion, "Reduce motion");
        ui.checkbox(&mut settings.grid_lines, "Grid lines");
        ui.checkbox(&mut settings.ages, "Colour cells by age, with trails");
        if host::HAS_PATHS {
            gui.section(ui, "Web page for links");
            gui.text_box(ui, &mut settings.site, "Where Lifeboat is on the web");
        }
        gui.section(ui, "Keys");
        gui.choice(ui, &mut settings.key_preset, &PRESETS);
        ui.weak("Click a key below, then press the one you want.");
        if !settings.keys.is_empty() && ui.button("Forget my own keys").clicked() {
            settings.keys.clear();
        }
        for (title, rows) in SECTIONS {
            ui.collapsing(title, |ui| rows.iter().for_each(|row| binding(ui, &gui, row, &mut rebinding)));
        }
    });
    stored.set_if_neq(settings);
}

fn binding(ui: &mut Ui, gui: &Gui, row: &Row, rebinding: &mut Rebinding) {
    let waiting = rebinding.0 == Some(row.action);
    let key = if waiting { "Press a key".into() } else { gui.key_for(row.action).unwrap_or_else(|| "None".into()) };
    ui.horizontal(|ui| {
        ui.label(row.label);
        ui.with_layout(egui::Layout::right_to_left(Align::Center), |ui| {
            if gui.named(ui.add(Button::new(key).selected(waiting)), &format!("Key for {}", row.label)).clicked() {
                rebinding.0 = (!waiting).then_some(row.action);
            }
        });
    });
}
