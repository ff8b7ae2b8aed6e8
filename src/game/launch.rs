//! What the game shows first: what it was asked for, or else the last board, or else the welcome.

use std::path::PathBuf;

use bevy::prelude::*;

use super::action::{Action, Panel};
use super::files::{Keeper, Opener};
use super::grid::Grid;
use super::learn::Attempt;
use super::platform::OpenLink;
use super::welcome::Welcome;
use crate::catalog;
use crate::formats::{Opened, Pattern};
use crate::life::{Rule, Topology};
use crate::play::lab::World;
use crate::play::puzzles::Puzzle;
use crate::store::link;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Launch>().add_systems(PostStartup, (first_board, open, begin).chain());
}

/// What the game was started with.
#[derive(Resource, Default)]
pub struct Launch {
    pub opened: Option<Opened>,
    /// The file that it came from.
    pub path: Option<PathBuf>,
    pub puzzle: Option<Puzzle>,
    pub link: Option<String>,
    /// With no pattern: an empty board under this rule.
    pub rule: Option<(Rule, Option<Topology>)>,
    pub play: bool,
    pub lab: bool,
}

impl Launch {
    fn names_a_board(&self) -> bool {
        let has_link = self.link.as_ref().is_some_and(|text| link::read(text).is_ok());
        self.opened.is_some() || self.rule.is_some() || self.lab || has_link
    }
}

fn first_board(mut launch: ResMut<Launch>, mut keeper: Keeper, mut commands: Commands) {
    if launch.names_a_board() {
        keeper.mention_unsaved();
    } else if !keeper.restore_latest() {
        keeper.grid.begin_with(catalog::welcome());
        commands.insert_resource(Welcome::new(&keeper.grid));
        launch.play = launch.puzzle.is_none();
    }
}

fn open(mut launch: ResMut<Launch>, mut opener: Opener) {
    let (rule, topology) = launch.rule.unwrap_or_default();
    let empty = Pattern { rule, topology: topology.unwrap_or_default(), ..default() };
    let empty = Opened { pattern: empty, format: None, notes: Vec::new(), lossy: false };
    let Some(mut opened) = launch.opened.take().or((launch.lab || launch.rule.is_some()).then_some(empty)) else {
        return;
    };
    if launch.lab && opened.pattern.topology != World::CLASSROOM.topology() {
        opened.notes.extend(World::CLASSROOM.take_in(&mut opened.pattern));
        opened.lossy = true;
    }
    opener.open(opened, launch.path.as_deref());
}

fn begin(mut launch: ResMut<Launch>, mut grid: ResMut<Grid>, mut commands: Commands) {
    let Launch { puzzle, link, play, lab, .. } = std::mem::take(&mut *launch);
    grid.forget_history();
    if lab {
        commands.write_message(Action::Show(Panel::Lab));
    }
    if let Some(link) = link {
        commands.write_message(OpenLink(link));
    }
    if let Some(puzzle) = puzzle {
        commands.write_message(Attempt(puzzle));
    }
    if play {
        commands.write_message(Action::RunPause);
    }
}
