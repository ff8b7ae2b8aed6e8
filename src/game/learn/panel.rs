//! The Learn panel: the list of lessons and puzzles, or the one in play.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, FontId, Pos2, Shape, Stroke, Ui, vec2};
use egui_phosphor::regular as icon;

use super::session::{Attempt, Scores, Session, return_to_sandbox};
use crate::count::counted;
use crate::game::action::{Action, Panel};
use crate::game::grid::Grid;
use crate::game::layout::showing;
use crate::game::simulation::Playback;
use crate::game::ui::{Gui, Layer, colour, strong};
use crate::play::puzzles::{self, Outcome, Puzzle};

const STAR: f32 = 18.0;

pub(super) fn plugin(app: &mut App) {
    let systems = (list.run_if(not(resource_exists::<Session>)), play.run_if(resource_exists::<Session>));
    app.add_systems(
        EguiPrimaryContextPass,
        systems.chain_ignore_deferred().run_if(showing(Panel::Learn)).in_set(Layer::Panels),
    );
}

fn in_order() -> impl Iterator<Item = &'static Puzzle> {
    puzzles::lessons().iter().chain(puzzles::puzzles())
}

fn is_lesson(puzzle: &Puzzle) -> bool {
    puzzles::lessons().iter().any(|lesson| lesson.id == puzzle.id)
}

fn list(gui: Gui, scores: Res<Scores>, mut attempts: MessageWriter<Attempt>) {
    let next = in_order().find(|puzzle| !scores.best.contains_key(&puzzle.id));
    gui.drawer(Panel::Learn, |ui| {
        ui.weak("Your own board waits, untouched, while you play.");
        for (title, all) in [("Lessons", puzzles::lessons()), ("Puzzles", puzzles::puzzles())] {
            let done = all.iter().filter(|puzzle| scores.best.contains_key(&puzzle.id)).count();
            gui.section(ui, &format!("{title} · {done} of {}", all.len()));
            ui.scope(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                for (number, puzzle) in (1..).zip(all) {
                    let is_next = next.is_some_and(|next| next.id == puzzle.id);
                    if entry(ui, &gui, number, puzzle, scores.best.get(&puzzle.id).copied(), is_next) {
                        attempts.write(Attempt(puzzle.clone()));
                    }
                }
            });
        }
        ui.weak("A teacher's puzzle opens like any pattern file.");
    });
}

fn entry(ui: &mut Ui, gui: &Gui, number: u32, puzzle: &Puzzle, best: Option<u32>, is_next: bool) -> bool {
    let size = vec2(ui.available_width(), ui.spacing().interact_size.y + 4.0);
    let ((rect, response), palette) = (gui.tile(ui, size, &puzzle.title, is_next), gui.palette());
    let write =
        |place, align, text: &str, ink| ui.painter().text(place, align, text, FontId::proportional(14.0), colour(ink));
    write(rect.left_center() + vec2(18.0, 0.0), Align2::RIGHT_CENTER, &number.to_string(), palette.secondary);
    write(rect.left_center() + vec2(28.0, 0.0), Align2::LEFT_CENTER, &puzzle.title, palette.text);
    if !is_lesson(puzzle) {
        stars(ui, gui, rect.right_center(), best.map_or(0, |cost| puzzle.stars(cost)));
    } else if best.is_some() {
        write(rect.right_center(), Align2::RIGHT_CENTER, icon::CHECK, palette.young);
    }
    response.clicked()
}

/// A row of stars that ends at `end`, the first `earned` of them lit.
fn stars(ui: &Ui, gui: &Gui, end: Pos2, earned: u8) {
    for index in 0..Puzzle::MOST_STARS {
        let middle = end - vec2((f32::from(Puzzle::MOST_STARS - index) - 0.5) * STAR, 0.0);
        let corner = |step: u8, radius: f32| {
            middle + egui::Vec2::angled((f32::from(step) / 10.0 - 0.25) * std::f32::consts::TAU) * radius * STAR
        };
        let ink = colour(if index < earned { gui.palette().accent } else { gui.palette().border });
        // Five overlapping triangles, since only convex shapes can be filled.
        for tip in (0..10).step_by(2) {
            let points = vec![corner(tip, 0.44), corner(tip + 3, 0.19), corner(tip + 7, 0.19)];
            ui.painter().add(Shape::convex_polygon(points, ink, Stroke::NONE));
        }
    }
}

fn play(
    gui: Gui,
    mut session: ResMut<Session>,
    scores: Res<Scores>,
    (mut grid, mut playback): (ResMut<Grid>, ResMut<Playback>),
    mut commands: Commands,
) {
    let cost = session.puzzle.changes(&grid.board().start().cells).population() as u32;
    gui.drawer(Panel::Learn, |ui| {
        ui.horizontal(|ui| {
            if gui.icon(ui, icon::CARET_LEFT, "All lessons and puzzles", false).clicked() {
                return_to_sandbox(&session, &mut grid, &mut commands);
            }
            ui.add(egui::Label::new(strong(&session.puzzle.title).size(18.0)).truncate());
        });
        if let Some(outcome) = session.outcome() {
            gui.card().fill(colour(gui.palette().board)).inner_margin(12).show(ui, |ui| {
                ui.set_width(ui.available_width());
                verdict(ui, &gui, &session.puzzle, outcome, cost, &mut commands);
            });
        }
        brief(ui, &gui, &session.puzzle, cost, scores.best.get(&session.puzzle.id).copied());
        ui.horizontal_wrapped(|ui| {
            match session.verdict_at() {
                _ if session.outcome().is_some() => {}
                _ if !playback.is_moving() && gui.main_button(ui, "Try it").clicked() => gui.ask(Action::RunPause),
                Some(generation) if playback.is_running() && ui.button("Skip to the end").clicked() => {
                    playback.seek(generation, &grid)
                }
                _ => {}
            }
            if session.hints_shown < session.puzzle.hints.len() && ui.button((icon::LIGHTBULB, "Hint")).clicked() {
                session.hints_shown += 1;
            }
            if cost > 0 && ui.button("Start over").clicked() {
                [Action::Reset, Action::Clear].into_iter().for_each(|action| gui.ask(action));
            }
        });
        for hint in &session.puzzle.hints[..session.hints_shown] {
            ui.colored_label(colour(gui.palette().young), hint);
        }
    });
}

fn brief(ui: &mut Ui, gui: &Gui, puzzle: &Puzzle, cost: u32, best: Option<u32>) {
    if let Some(intro) = &puzzle.intro {
        ui.label(intro);
    }
    ui.label(strong(&puzzle.task));
    let best = best.filter(|_| !is_lesson(puzzle)).map(|best| format!(" · your best is {best}")).unwrap_or_default();
    ui.weak(format!("Goal: {}.\n{cost} of {} changed{best}", puzzle.goal, counted(puzzle.budget.into(), "cell")));
    gui.progress(ui, cost as f32 / puzzle.budget as f32);
}

fn verdict(ui: &mut Ui, gui: &Gui, puzzle: &Puzzle, outcome: &Outcome, cost: u32, commands: &mut Commands) {
    if let Some(failure) = &outcome.failure {
        ui.label(strong("Not yet"));
        ui.label(failure);
        if gui.main_button(ui, "Try again").clicked() {
            gui.ask(Action::Reset);
        }
        return;
    }
    let title = ui.label(strong("Solved!").size(16.0).color(colour(gui.palette().young)));
    if !is_lesson(puzzle) {
        stars(ui, gui, Pos2::new(ui.max_rect().right(), title.rect.center().y), puzzle.stars(cost));
        if cost > puzzle.par() {
            ui.weak(format!("It can be done with {}.", counted(puzzle.par().into(), "cell")));
        }
    }
    if let Some(afterword) = &puzzle.afterword {
        ui.label(afterword);
    }
    ui.horizontal(|ui| {
        let next = in_order().skip_while(|other| other.id != puzzle.id).nth(1);
        if let Some(next) = next.filter(|_| gui.main_button(ui, "Next").clicked()) {
            commands.write_message(Attempt(next.clone()));
        }
        if ui.button("Play again").clicked() {
            gui.ask(Action::Reset);
        }
    });
}
