//! Understanding and discovering. Each analysis gets a slice of each frame, and only while its result is wanted.

mod census;
mod chart;
mod identify;
mod inspector;
mod labels;
mod plots;
mod search;
mod settling;
mod still_lifes;

use bevy::prelude::*;

use super::Frame;
use super::action::{Action, Switches};
use crate::formats::{self, Pattern, ReadOptions};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, switch.in_set(Frame::Edit));
    app.add_plugins((inspector::plugin, labels::plugin, identify::plugin, settling::plugin));
    app.add_plugins((census::plugin, plots::plugin, search::plugin, still_lifes::plugin));
}

fn switch(mut actions: MessageReader<Action>, mut switches: ResMut<Switches>) {
    for &action in actions
        .read()
        .filter(|action| matches!(action, Action::Labels | Action::NeighbourCounts | Action::NextGeneration))
    {
        let is_on = switches.is_on(action);
        switches.set(action, !is_on);
    }
}

/// The object that an apgcode spells. One that is too large to be spelt has no cells.
fn pattern_of(apgcode: &str) -> Pattern {
    formats::read(apgcode.as_bytes(), &ReadOptions::default()).map(|opened| opened.pattern).unwrap_or_default()
}
