//! The Learn panel: the list of lessons and puzzles, or the one in play.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, FontId, Pos2, Shape, Stroke, Ui, vec2};
use egui_phosphor::regular as icon;

use super::session::{Scores, Session, leave, start_over};
use crate::count::counted;
use crate::game::base::{Action, AddPanel, Gui, Panel, Place, Section, colour, strong};
use crate::game::board::{Grid, Playback, RESET, RUN_OR_PAUSE, StartPuzzle};
use crate::play::puzzles::{self, Outcome, Puzzle};

pub(super) const PANEL: Panel = Panel::new(
    Action::new("learn", icon::GRADUATION_CAP, "Learn", Section::Explore)
        .help("Lessons and puzzles")
        .at(&[Place::TopBar]),
);

const STAR: f32 = 18.0;

pub(super) fn plugin(app: &mut App) {
    app.add_panel(PANEL, draw);
}

fn draw(
    InMut(ui): InMut<Ui>,
    gui: Gui,
    session: Option<ResMut<Session>>,
    scores: Res<Scores>,
    grid: Res<Grid>,
    mut playback: ResMut<Playback>,
    mut commands: Commands,
) {
    match session {
        Some(mut session) => play(ui, &gui, &mut session, &scores, &grid, &mut playback, &mut commands),
        None => list(ui, &gui, &scores, &mut commands),
    }
}

fn in_order() -> impl Iterator<Item = &'static Puzzle> {
    puzzles::lessons().iter().chain(puzzles::puzzles())
}

fn is_lesson(puzzle: &Puzzle) -> bool {
    puzzles::lessons().iter().any(|lesson| lesson.id == puzzle.id)
}

fn list(ui: &mut Ui, gui: &Gui, scores: &Scores, commands: &mut Commands) {
    let next = in_order().find(|puzzle| !scores.best.contains_key(&puzzle.id));
    ui.weak("Your own board waits, untouched, while you play.");
    for (title, all) in [("Lessons", puzzles::lessons()), ("Puzzles", puzzles::puzzles())] {
        let done = all.iter().filter(|puzzle| scores.best.contains_key(&puzzle.id)).count();
        gui.section(ui, &format!("{title} · {done} of {}", all.len()));
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (number, puzzle) in (1..).zip(all) {
                let is_next = next.is_some_and(|next| next.id == puzzle.id);
                if entry(ui, gui, number, puzzle, scores.best.get(&puzzle.id).copied(), is_next) {
                    commands.trigger(StartPuzzle(puzzle.clone()));
                }
            }
        });
    }
    ui.weak("A teacher's puzzle opens like any pattern file.");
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
    ui: &mut Ui,
    gui: &Gui,
    session: &mut Session,
    scores: &Scores,
    grid: &Grid,
    playback: &mut Playback,
    commands: &mut Commands,
) {
    let cost = session.puzzle.changes(&grid.document().start().cells).population() as u32;
    ui.horizontal(|ui| {
        if gui.icon(ui, icon::CARET_LEFT, "All lessons and puzzles", false).clicked() {
            commands.run_system_cached(leave);
        }
        ui.add(egui::Label::new(strong(&session.puzzle.title).size(18.0)).truncate());
    });
    if let Some(outcome) = session.outcome() {
        gui.card().fill(colour(gui.palette().board)).inner_margin(12).show(ui, |ui| {
            ui.set_width(ui.available_width());
            result(ui, gui, &session.puzzle, outcome, cost, commands);
        });
    }
    brief(ui, gui, &session.puzzle, cost, scores.best.get(&session.puzzle.id).copied());
    ui.horizontal_wrapped(|ui| {
        match session.decided_at() {
            _ if session.outcome().is_some() => {}
            _ if !playback.is_moving() && gui.main_button(ui, "Try it").clicked() => gui.ask(RUN_OR_PAUSE),
            Some(generation) if playback.is_running() && ui.button("Skip to the end").clicked() => {
                playback.seek(generation, grid)
            }
            _ => {}
        }
        if session.hints_shown < session.puzzle.hints.len() && ui.button((icon::LIGHTBULB, "Hint")).clicked() {
            session.hints_shown += 1;
        }
        if cost > 0 && ui.button("Start over").clicked() {
            commands.run_system_cached(start_over);
        }
    });
    for hint in &session.puzzle.hints[..session.hints_shown] {
        ui.colored_label(colour(gui.palette().young), hint);
    }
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

fn result(ui: &mut Ui, gui: &Gui, puzzle: &Puzzle, outcome: &Outcome, cost: u32, commands: &mut Commands) {
    if let Some(failure) = &outcome.failure {
        ui.label(strong("Not yet"));
        ui.label(failure);
        if gui.main_button(ui, "Try again").clicked() {
            gui.ask(RESET);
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
            commands.trigger(StartPuzzle(next.clone()));
        }
        if ui.button("Play again").clicked() {
            gui.ask(RESET);
        }
    });
}
