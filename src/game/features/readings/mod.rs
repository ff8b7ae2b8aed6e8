//! Lets the player settle how a file is read: by picking one of its readings, or a picture's threshold.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Slider, Ui, Vec2, vec2};

use crate::count::counted;
use crate::formats::{Opened, Picture, Shade};
use crate::game::base::{Gui, Inbox, Layer, Notice};
use crate::game::board::{ChooseReading, ReadingChoice};

const WIDTH: f32 = 420.0;
const MOST_SHOWN: usize = 6;
const SHADES: [(Shade, &str); 2] = [(Shade::Dark, "Dark is alive"), (Shade::Light, "Light is alive")];

pub fn plugin(app: &mut App) {
    app.add_observer(begin);
    app.add_systems(EguiPrimaryContextPass, draw.run_if(resource_exists::<Choosing>).in_set(Layer::Dialogs));
}

#[derive(Resource)]
struct Choosing {
    request: ChooseReading,
    /// For a picture: its threshold and live shade, and the pattern that those give.
    tuned: Option<(u8, Shade, Result<Opened, String>)>,
}

fn begin(request: On<ChooseReading>, mut commands: Commands) {
    let tuned = match &request.choice {
        ReadingChoice::Threshold(picture) => Some(tune(picture, picture.threshold(), picture.alive())),
        ReadingChoice::Among(_) => None,
    };
    commands.insert_resource(Choosing { request: request.clone(), tuned });
}

fn tune(picture: &Picture, threshold: u8, alive: Shade) -> (u8, Shade, Result<Opened, String>) {
    (threshold, alive, picture.read(threshold, alive).map_err(|error| error.to_string()))
}

fn draw(gui: Gui, mut choosing: ResMut<Choosing>, inbox: Res<Inbox>, mut commands: Commands) {
    let (Choosing { request, tuned }, mut chosen) = (&mut *choosing, None);
    let is_closed = match (&request.choice, tuned) {
        (ReadingChoice::Among(readings), _) => gui.modal("Which is it?", WIDTH, |ui| chosen = pick(ui, &gui, readings)),
        (ReadingChoice::Threshold(picture), Some(tuned)) => {
            gui.modal("Cells from a picture", WIDTH, |ui| chosen = adjust(ui, &gui, picture, tuned))
        }
        (ReadingChoice::Threshold(_), None) => true,
    };
    if is_closed || chosen.is_some() {
        commands.remove_resource::<Choosing>();
    }
    if let Some(opened) = chosen {
        (request.then)(&inbox, opened);
    }
}

/// Shows the readings two by two, and gives the one that was clicked.
fn pick(ui: &mut Ui, gui: &Gui, readings: &[(String, Opened)]) -> Option<Opened> {
    ui.weak("This can be read in more than one way. Pick the one that looks right.");
    let mut picked = None;
    egui::ScrollArea::vertical().min_scrolled_height(ui.available_height()).show(ui, |ui| {
        for pair in readings[..readings.len().min(MOST_SHOWN)].chunks(2) {
            ui.columns(2, |columns| {
                for (ui, (label, opened)) in columns.iter_mut().zip(pair) {
                    let (frame, response) = gui.tile(ui, Vec2::splat(ui.available_width()), label, false);
                    gui.large_thumbnail(ui, frame, &opened.pattern.cells);
                    let caption = ui.vertical_centered(|ui| {
                        ui.spacing_mut().item_spacing.y = 2.0;
                        let caption = ui.add(egui::Label::new(Notice::warning(label).text).sense(egui::Sense::click()));
                        ui.weak(counted(opened.pattern.cells.population(), "cell"));
                        caption
                    });
                    if response.clicked() || caption.inner.clicked() {
                        picked = Some(opened.clone());
                    }
                }
            });
        }
    });
    picked
}

/// Shows the picture's cells with a slider for the threshold, and gives them once the player is content.
fn adjust(
    ui: &mut Ui,
    gui: &Gui,
    picture: &Picture,
    tuned: &mut (u8, Shade, Result<Opened, String>),
) -> Option<Opened> {
    const ROOM_FOR_CONTROLS: f32 = 200.0;
    let side = ui.available_width().min(ui.available_height() - ROOM_FOR_CONTROLS).max(80.0);
    let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), side), egui::Sense::hover());
    match &tuned.2 {
        Ok(opened) => {
            gui.large_thumbnail(
                ui,
                egui::Rect::from_center_size(room.center(), Vec2::splat(side)),
                &opened.pattern.cells,
            );
            ui.weak(counted(opened.pattern.cells.population(), "cell"));
        }
        Err(cause) => gui.mistake(ui, cause),
    }
    let (mut threshold, mut alive) = (tuned.0, tuned.1);
    ui.horizontal(|ui| {
        ui.label("Threshold");
        ui.spacing_mut().slider_width = ui.available_width();
        gui.named(ui.add(Slider::new(&mut threshold, 1..=u8::MAX).show_value(false)), "Set threshold");
    });
    gui.choice(ui, &mut alive, &SHADES);
    if (threshold, alive) != (tuned.0, tuned.1) {
        *tuned = tune(picture, threshold, alive);
    }
    let confirm = ui.add_enabled_ui(tuned.2.is_ok(), |ui| gui.main_button(ui, "Use these cells")).inner;
    let is_confirmed = confirm.clicked() || ui.input(|input| input.key_pressed(egui::Key::Enter));
    tuned.2.as_ref().ok().filter(|_| is_confirmed).cloned()
}
