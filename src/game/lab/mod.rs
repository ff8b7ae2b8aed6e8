//! The classroom lab in the game: its world comes and goes with its panel.

mod panel;
mod rulers;

use bevy::prelude::*;

use super::Frame;
use super::action::Panel;
use super::grid::Grid;
use super::layout::Showing;
use super::notice::Notice;
use crate::editing::Edit;
use crate::formats::Pattern;
use crate::play::lab::World;

const WORLD: World = World::CLASSROOM;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, enter.after(Frame::Playback).before(Frame::Camera));
    app.add_plugins((panel::plugin, rulers::plugin));
}

fn is_lab(grid: &Grid) -> bool {
    grid.universe().topology() == WORLD.topology() && !grid.is_visiting()
}

/// Opening the panel brings the lab's world, and leaving that world closes the panel.
fn enter(
    mut showing: ResMut<Showing>,
    mut was_open: Local<bool>,
    mut grid: ResMut<Grid>,
    mut notices: MessageWriter<Notice>,
) {
    if showing.panel == Some(Panel::Lab) && !is_lab(&grid) {
        if *was_open {
            showing.panel = None;
        } else {
            notices.write_batch(
                grid.sandbox().is_edited().then(|| Notice::info("Undo brings back the board that you had")),
            );
            grid.apply(Edit::Open(empty()));
        }
    }
    *was_open = showing.panel == Some(Panel::Lab);
}

fn empty() -> Pattern {
    WORLD.pattern(default())
}
