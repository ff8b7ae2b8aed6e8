//! Going to a generation or a cell by its number, and the progress of a long way there.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, Id, Ui};

use super::{Gui, Layer, Question};
use crate::count::{self, grouped};
use crate::game::action::{Action, Sheet};
use crate::game::camera::Look;
use crate::game::grid::Grid;
use crate::game::layout::Showing;
use crate::game::simulation::Playback;
use crate::life::{Cell, GENERATION_LIMIT, Limit, Rect};

/// A journey that is over sooner shows no progress.
const BLINK: Duration = Duration::from_millis(300);
const WIDTH: f32 = 340.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, (progress, ask).chain().in_set(Layer::Sheets));
}

fn ask(
    gui: Gui,
    (showing, grid): (Res<Showing>, Res<Grid>),
    mut text: Local<String>,
    mut playback: ResMut<Playback>,
    mut looks: MessageWriter<Look>,
) {
    let Some(sheet @ (Sheet::GoToGeneration | Sheet::GoToCell)) = showing.sheet else { return text.clear() };
    let question = |example| Question {
        title: Action::Ask(sheet).row().label.trim_end_matches('…'),
        example,
        verb: "Go",
        note: "",
    };
    let is_over = if sheet == Sheet::GoToGeneration {
        let read = |text: &str| read_generation(text, grid.board().timeline().first());
        gui.question(question("Such as 5206, 1e12 or 2^40"), &mut text, read)
            .ends(|generation| playback.seek(generation, &grid))
    } else {
        let reply = gui.question(question("x and y, such as -40 1e15"), &mut text, read_cell);
        reply.ends(|cell| _ = looks.write(Look::AtCell(cell)))
    };
    if is_over {
        gui.ask(Action::Ask(sheet));
    }
}

fn read_generation(text: &str, first: u64) -> Result<u64, String> {
    match count::parse(text)? {
        generation if generation > GENERATION_LIMIT => Err(Limit::Generation.to_string()),
        generation if generation < first => Err(format!("the timeline begins at generation {}", grouped(first.into()))),
        generation => Ok(generation),
    }
}

fn read_cell(text: &str) -> Result<Cell, String> {
    let words = text.split(|c: char| c.is_whitespace() || "();xy=".contains(c)).map(|word| word.trim_matches(','));
    let mut words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    if let [both] = words[..] {
        words = both.split(',').collect();
    }
    let [x, y] = words[..] else { return Err("give two numbers, x and then y".into()) };
    let signed = |word: &str| {
        let digits = word.strip_prefix(['-', '−']);
        let size = i64::try_from(count::parse(digits.unwrap_or(word))?).unwrap_or(i64::MAX);
        Ok::<_, String>(if digits.is_some() { -size } else { size })
    };
    let cell = Cell::new(signed(x)?, signed(y)?);
    Rect::PLANE.contains(cell).then_some(cell).ok_or_else(|| "the plane ends 2^62 cells from the origin".into())
}

fn progress(gui: Gui, playback: Res<Playback>, grid: Res<Grid>) {
    let Some(journey) = playback.journey().filter(|journey| journey.age > BLINK) else { return };
    let from = if journey.to < journey.from { grid.board().timeline().first() } else { journey.from };
    let done = grid.universe().generation().saturating_sub(from) as f64 / journey.to.abs_diff(from).max(1) as f64;
    let contents = |ui: &mut Ui| {
        ui.set_width(WIDTH.min(gui.layout.free.width() - 32.0));
        ui.label(format!("Going to generation {}", grouped(journey.to.into())));
        gui.progress(ui, done as f32);
        ui.horizontal(|ui| {
            gui.named(gui.asks(ui.button("Stop here"), Action::Cancel), "Stop here");
            ui.weak(format!("{:.0}% after {} s", done * 100.0, journey.age.as_secs()));
        });
    };
    let area = egui::Area::new(Id::new("journey")).pivot(Align2::CENTER_TOP).fixed_pos(gui.layout.free.center_top());
    area.show(&gui.ctx(), |ui| gui.card().show(ui, contents));
}
