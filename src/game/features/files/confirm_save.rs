//! The dialog that comes before a save which would lose something, or would be too large.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::save::{ask_for_name, write};
use crate::formats::Format;
use crate::game::base::{Gui, Layer, Notice, file_stem};

const WIDTH: f32 = 400.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw.run_if(resource_exists::<Confirming>).in_set(Layer::Dialogs));
}

/// A save that waits for the player's word.
#[derive(Resource)]
pub(super) struct Confirming {
    pub path: PathBuf,
    pub format: Format,
    pub concern: Concern,
}

pub(super) enum Concern {
    Losses(Vec<String>),
    TooLarge(String),
}

fn draw(gui: Gui, confirming: Res<Confirming>, mut commands: Commands) {
    let Confirming { path, format, concern } = &*confirming;
    // RLE holds all but very large or distant patterns.
    let (title, sentences, better) = match concern {
        Concern::Losses(losses) if *format != Format::Rle => ("Before you save", &losses[..], Format::Rle),
        Concern::Losses(losses) => ("Before you save", &losses[..], Format::Macrocell),
        Concern::TooLarge(cause) => ("Too large to save this way", std::slice::from_ref(cause), Format::Macrocell),
    };
    let mut is_answered = false;
    let is_closed = gui.modal(title, WIDTH, |ui| {
        sentences.iter().for_each(|sentence| _ = ui.label(Notice::warning(sentence).text + "."));
        ui.horizontal_wrapped(|ui| {
            if better != *format && gui.main_button(ui, &format!("Save as {better}…")).clicked() {
                commands.trigger(ask_for_name(path.with_file_name(format!(
                    "{}.{}",
                    file_stem(path),
                    better.extension()
                ))));
                is_answered = true;
            }
            if matches!(concern, Concern::Losses(_)) && ui.button("Save anyway").clicked() {
                commands.run_system_cached_with(write, (path.clone(), *format));
                is_answered = true;
            }
        });
    });
    if is_closed || is_answered {
        commands.remove_resource::<Confirming>();
    }
}
