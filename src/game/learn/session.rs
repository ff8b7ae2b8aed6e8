//! One lesson or puzzle in play: what it lets the player change, and the verdict on a run.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use serde::{Deserialize, Serialize};

use crate::editing::{Document, Edit, StampMode};
use crate::game::Frame;
use crate::game::action::{Action, Panel, Tool};
use crate::game::camera::{Look, Viewport};
use crate::game::grid::Grid;
use crate::game::layout::Showing;
use crate::game::remember::Remember;
use crate::game::simulation::{Playback, side_budget};
use crate::job::Job;
use crate::life::{Limit, Snapshot};
use crate::play::puzzles::{self, Goal, Outcome, Puzzle};

pub(super) fn plugin(app: &mut App) {
    app.remember::<Scores>("scores").add_message::<Attempt>();
    let in_play = (leave, judge.run_if(resource_exists::<Session>)).chain().run_if(resource_exists::<Session>);
    app.add_systems(Update, (enter, in_play).chain().after(Frame::Playback).before(Frame::Camera));
}

/// Begins a lesson or a puzzle.
#[derive(Message)]
pub(in crate::game) struct Attempt(pub Puzzle);

#[derive(Resource, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Scores {
    /// The fewest changes that have won, by the puzzle's id.
    pub best: BTreeMap<String, u32>,
}

#[derive(Resource)]
pub(super) struct Session {
    pub puzzle: Puzzle,
    pub hints_shown: usize,
    /// The start that is being judged, and how far that has got.
    run: Option<(Snapshot, Judging)>,
    /// The view of the player's own board.
    view: Viewport,
}

enum Judging {
    Working(Job<Result<Outcome, Limit>>),
    /// The board has yet to get there.
    Known(Outcome),
    Shown(Outcome),
    /// A limit was met, and the player has been told.
    Stopped,
}

impl Session {
    /// The verdict, once the board has reached it.
    pub fn outcome(&self) -> Option<&Outcome> {
        if let Some((_, Judging::Shown(outcome))) = &self.run { Some(outcome) } else { None }
    }

    /// The generation of a verdict that is still ahead.
    pub fn verdict_at(&self) -> Option<u64> {
        if let Some((_, Judging::Known(outcome))) = &self.run { Some(outcome.generation) } else { None }
    }
}

fn enter(
    mut attempts: MessageReader<Attempt>,
    (mut grid, mut showing): (ResMut<Grid>, ResMut<Showing>),
    (viewport, session): (Res<Viewport>, Option<Res<Session>>),
    mut commands: Commands,
) {
    let Some(Attempt(puzzle)) = attempts.read().last() else { return };
    let (view, guarded) = (session.map_or(*viewport, |session| session.view), puzzle.clone());
    grid.visit(puzzle.start.clone(), Box::new(move |board, edit| guard(&guarded, board, edit)));
    showing.panel = Some(Panel::Learn);
    commands.insert_resource(Session { puzzle: puzzle.clone(), hints_shown: 0, run: None, view });
    commands.write_message(Look::At(puzzle.area));
    commands.write_message(Action::Use(Tool::Draw));
}

fn guard(puzzle: &Puzzle, board: &Document, edit: Edit) -> Result<Edit, String> {
    let cells = board.universe().snapshot();
    match edit {
        Edit::Reset => Ok(edit),
        _ if board.universe().generation() > 0 => Err("go back to the start to change cells".into()),
        Edit::Paint { cells: stroke, alive } => match puzzle.trim(&cells, stroke, alive) {
            Ok(cells) => Ok(Edit::Paint { cells, alive }),
            Err(refusal) => Err(refusal.to_string()),
        },
        Edit::Clear => Ok(Edit::Stamp { cells: puzzle.changes(&cells), mode: StampMode::Xor }),
        _ => Err("in a puzzle you can only draw and erase".into()),
    }
}

/// Closing the drawer leaves the puzzle, and so does opening a pattern.
fn leave(session: Res<Session>, showing: Res<Showing>, mut grid: ResMut<Grid>, mut commands: Commands) {
    if showing.panel.is_none() && grid.is_visiting() {
        return_to_sandbox(&session, &mut grid, &mut commands);
    } else if !grid.is_visiting() {
        commands.remove_resource::<Session>();
    }
}

pub(super) fn return_to_sandbox(session: &Session, grid: &mut Grid, commands: &mut Commands) {
    grid.end_visit();
    commands.write_message(Look::From(session.view));
    commands.remove_resource::<Session>();
}

fn judge(
    mut session: ResMut<Session>,
    (mut grid, mut playback, mut scores): (ResMut<Grid>, ResMut<Playback>, ResMut<Scores>),
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let (Session { puzzle, run, .. }, start) = (&mut *session, grid.board().start().cells);
    let (generation, options) = (grid.universe().generation(), grid.universe().options());
    if generation == 0 && !playback.is_moving() {
        *run = None;
        return;
    }
    run.take_if(|(judged, _)| *judged != start);
    let begin = || (start.clone(), Judging::Working(puzzles::judge(puzzle, start.clone(), options)));
    let (_, judging) = run.get_or_insert_with(begin);
    if let Judging::Working(trial) = judging {
        match grid.or_complain(trial.advance(side_budget()).transpose()) {
            Some(Some(outcome)) => *judging = Judging::Known(outcome),
            Some(None) => {}
            None => *judging = Judging::Stopped,
        }
        redraw.write(RequestRedraw);
    }
    let Judging::Known(outcome) = judging else { return };
    let is_worth_watching =
        matches!(puzzle.goal, Goal::Oscillator { .. } | Goal::Spaceship { .. } | Goal::Become { .. });
    if !(outcome.is_win() && is_worth_watching) {
        playback.stop_at(outcome.generation.max(1), &grid);
    }
    if generation >= outcome.generation.max(1) {
        if let Some(cost) = puzzle.cost(&start).ok().filter(|_| outcome.is_win()) {
            scores.best.entry(puzzle.id.clone()).and_modify(|best| *best = cost.min(*best)).or_insert(cost);
        }
        *judging = Judging::Shown(outcome.clone());
    }
}
