//! The lab's panel: the exercises, cells typed as row and column, and a run until the board is stable.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, DragValue, Ui};
use egui_phosphor::regular as icon;

use super::{WORLD, empty};
use crate::editing::{Edit, StampMode};
use crate::game::action::Panel;
use crate::game::grid::Grid;
use crate::game::layout::showing;
use crate::game::notice::Notice;
use crate::game::platform::CopyText;
use crate::game::simulation::Playback;
use crate::game::ui::{Gui, Layer, colour, strong};
use crate::play::lab::{self, EXERCISES, LabError, LabRun, TypedCells};

const USUAL_STEPS: u64 = 10;
/// All boards of a run are kept as text.
const MOST_STEPS: u64 = 5000;
const MISTAKES_SHOWN: usize = 4;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Bench { typed: String::new(), mistakes: Vec::new(), steps: USUAL_STEPS, verdict: None });
    app.add_systems(EguiPrimaryContextPass, draw.run_if(showing(Panel::Lab)).in_set(Layer::Panels));
}

#[derive(Resource)]
struct Bench {
    typed: String,
    mistakes: Vec<String>,
    steps: u64,
    /// With the grid's count of edits when it was reached.
    verdict: Option<(String, u64)>,
}

fn draw(
    gui: Gui,
    mut bench: ResMut<Bench>,
    mut grid: ResMut<Grid>,
    mut playback: ResMut<Playback>,
    mut commands: Commands,
) {
    gui.drawer(Panel::Lab, |ui| {
        exercises(ui, &mut bench, &mut grid);
        entry(ui, &gui, &mut bench, &mut grid);
        gui.section(ui, "Is it stable?");
        ui.horizontal(|ui| {
            ui.label("Run until stable, or");
            gui.named(ui.add(DragValue::new(&mut bench.steps).range(1..=MOST_STEPS)), "Most steps");
            ui.label("steps");
        });
        ui.horizontal(|ui| {
            let (run, copy) =
                (gui.main_button(ui, "Run until stable").clicked(), ui.button((icon::COPY, "Copy as text")).clicked());
            let report = (run || copy).then(|| Report::of(&grid, bench.steps));
            let Some(report) = report.and_then(|report| grid.or_complain(report)) else { return };
            if run {
                if grid.universe().generation() != report.first {
                    grid.apply(Edit::Reset);
                }
                playback.run(&grid);
                playback.stop_at(report.last, &grid);
            } else {
                commands.write_message(CopyText(report.transcript));
                commands.write_message(Notice::info(format!("Copied generations {} to {}", report.first, report.last)));
            }
            bench.verdict = Some((report.verdict, grid.history().edits));
        });
        if let Some((verdict, _)) = bench.verdict.as_ref().filter(|(_, edits)| *edits == grid.history().edits) {
            gui.card().fill(colour(gui.palette().raised)).show(ui, |ui| ui.label(strong(verdict)));
        }
    });
}

fn exercises(ui: &mut Ui, bench: &mut Bench, grid: &mut ResMut<Grid>) {
    ui.weak("20 rows by 80 columns, inside a border that is always dead. Paint cells, type them, or take an exercise.");
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 4.0);
        ui.spacing_mut().button_padding.x = 8.0;
        for exercise in EXERCISES.iter().filter(|exercise| ui.button(exercise.name).clicked()) {
            grid.apply(Edit::Open(exercise.pattern()));
            (bench.typed, bench.mistakes) = (exercise.typed(), Vec::new());
        }
    });
}

fn entry(ui: &mut Ui, gui: &Gui, bench: &mut Bench, grid: &mut ResMut<Grid>) {
    gui.section(ui, "Cells, as row and column");
    egui::ScrollArea::vertical().id_salt("typed").max_height(120.0).show(ui, |ui| {
        let text = egui::TextEdit::multiline(&mut bench.typed).hint_text("10 11\n(10, 12) (11, 10)");
        gui.named(ui.add(text.desired_rows(3).desired_width(f32::INFINITY).margin(8)), "Rows and columns");
    });
    ui.horizontal(|ui| {
        if ui.button((icon::PLUS, "Add these cells")).clicked() {
            let (cells, mistakes) = TypedCells::read(WORLD, &bench.typed);
            grid.apply(Edit::Stamp { cells, mode: StampMode::Or });
            bench.mistakes = mistakes;
        }
        if ui.button((icon::BROOM, "Start again")).clicked() {
            grid.apply(Edit::Open(empty()));
            (bench.typed, bench.mistakes) = default();
        }
    });
    bench.mistakes.iter().take(MISTAKES_SHOWN).for_each(|mistake| gui.mistake(ui, mistake));
    if bench.mistakes.len() > MISTAKES_SHOWN {
        ui.weak(format!("And {} more.", bench.mistakes.len() - MISTAKES_SHOWN));
    }
}

/// What the terminal lab would print for the board.
struct Report {
    transcript: String,
    verdict: String,
    first: u64,
    last: u64,
}

impl Report {
    /// It begins at the start, unless the board has been edited since.
    fn of(grid: &Grid, steps: u64) -> Result<Self, LabError> {
        let (board, mut text) = (grid.board(), Vec::new());
        let only_ran =
            board.timeline().marks().next().is_none() && board.timeline().first() == board.start().generation;
        let start = if only_ran { board.start() } else { board.pattern() };
        lab::write_introduction(&start, &mut text)?;
        let (first, mut trial) = (start.generation, LabRun::new(start)?);
        let verdict = trial.run(steps, &mut text)?.to_string();
        Ok(Self { transcript: String::from_utf8_lossy(&text).into_owned(), verdict, first, last: trial.generation() })
    }
}
