//! How the cells look: the colours, and the switches for grid lines and ages.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use egui_phosphor::regular as icon;

use super::tint;
use crate::game::base::{Action, AddAction, Colours, MenuGroup, Place, Section, Settings, Stage};

const GRID_LINES: Action = Action::new("grid-lines", icon::GRID_FOUR, "Grid lines", Section::View)
    .help("Show or hide grid lines")
    .keys(&["G"])
    .golly_keys(&["L", "G"])
    .at(&[Place::Menu(MenuGroup::View)]);
const AGES: Action = Action::new("ages", icon::PALETTE, "Colour by age", Section::View)
    .help("Colour cells by age, with trails")
    .at(&[Place::Menu(MenuGroup::View)]);

pub(super) fn plugin(app: &mut App) {
    app.add_action(GRID_LINES, |mut settings: ResMut<Settings>| settings.grid_lines ^= true);
    app.add_action(AGES, |mut settings: ResMut<Settings>| settings.ages ^= true);
    app.light_when(GRID_LINES, |settings: Res<Settings>| settings.grid_lines);
    app.light_when(AGES, |settings: Res<Settings>| settings.ages);
    app.add_systems(Update, colour_background.run_if(resource_changed::<Colours>).in_set(Stage::Mirror));
}

/// What decides the colour of a cell.
#[derive(SystemParam)]
pub(super) struct Style<'w> {
    pub settings: Res<'w, Settings>,
    pub colours: Res<'w, Colours>,
}

fn colour_background(colours: Res<Colours>, mut commands: Commands) {
    commands.insert_resource(ClearColor(tint(colours.0.board)));
}
