//! What the game shows first.

use bevy::prelude::*;

use super::action::{Action, Panel};
use super::grid::Grid;
use super::welcome::Welcome;
use crate::catalog;
use crate::formats::Opened;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Launch>().add_systems(Startup, begin);
}

/// What the game was started with.
#[derive(Resource, Default)]
pub struct Launch {
    pub opened: Option<Opened>,
    pub play: bool,
    pub lab: bool,
}

fn begin(
    mut launch: ResMut<Launch>,
    mut grid: ResMut<Grid>,
    mut actions: MessageWriter<Action>,
    mut commands: Commands,
) {
    let Launch { opened, mut play, lab } = std::mem::take(&mut *launch);
    if let Some(opened) = opened {
        grid.begin_with(opened.pattern);
    } else if !lab {
        grid.begin_with(catalog::welcome());
        commands.insert_resource(Welcome::new(&grid));
        play = true;
    }
    if lab {
        actions.write(Action::Show(Panel::Lab));
    }
    if play {
        actions.write(Action::RunPause);
    }
}
