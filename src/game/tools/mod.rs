//! The tools: what gestures and editing actions do to the grid.

mod board;
mod clipboard;
mod drag;
mod selection;

use bevy::prelude::*;

use super::Frame;
use super::action::Action;
use super::action::Switches;
pub use super::action::Tool;
use super::grid::{Grid, is_news};
use super::input::Grip;
use super::layout::Showing;
use super::simulation::Playback;
use crate::editing::{Brush, Shape, Stamp, StampMode};
use crate::life::Rect;
pub use clipboard::PickUp;
use drag::Drag;
pub(super) use drag::Ghost;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Tools>().init_resource::<Ghost>().add_message::<PickUp>();
    let by_hand = (choose, drag::follow, board::act, clipboard::copy, selection::act);
    let from_elsewhere = (clipboard::read_text, clipboard::pick_up, let_go, tell_input);
    app.add_systems(Update, (by_hand.chain(), from_elsewhere.chain()).chain().in_set(Frame::Edit));
    app.add_systems(Update, drag::show_ghost.after(Frame::Camera).before(Frame::Mirror));
}

/// The tool in hand, and what it holds.
#[derive(Resource, Default)]
pub struct Tools {
    pub tool: Tool,
    pub selection: Option<Rect>,
    /// While there is one, a click puts it down, whatever the tool.
    pub stamp: Option<Stamp>,
    pub(super) stamp_mode: StampMode,
    pub(super) brush: Brush,
    pub(super) shape: Shape,
    pub(super) filled: bool,
    drag: Option<Drag>,
}

impl Tools {
    /// The selection, where a drag has it now.
    pub(super) fn selection_shown(&self) -> Option<Rect> {
        let (dx, dy) = self.drag.as_ref().and_then(Drag::movement).unwrap_or_default();
        self.selection.map(|area| area.translated(dx, dy))
    }
}

/// Takes up tools; Esc lets go of one thing at a time, the most recent kind first.
fn choose(
    mut actions: MessageReader<Action>,
    mut tools: ResMut<Tools>,
    (mut playback, mut showing): (ResMut<Playback>, ResMut<Showing>),
    mut switches: ResMut<Switches>,
) {
    switches.set(Action::Use(tools.tool), false);
    for &action in actions.read() {
        match action {
            Action::Use(tool) => {
                tools.selection = tools.selection.filter(|_| !tool.paints());
                (tools.tool, tools.stamp, tools.drag) = (tool, None, None);
            }
            Action::SelectAll => (tools.tool, tools.stamp, tools.drag) = (Tool::Select, None, None),
            Action::Cancel if showing.sheet.is_some() => showing.sheet = None,
            Action::Cancel if playback.journey().is_some() => playback.pause(),
            Action::Cancel if tools.drag.is_some() => tools.drag = None,
            Action::Cancel if tools.stamp.is_some() => tools.stamp = None,
            Action::Cancel if tools.selection.is_some() => tools.selection = None,
            Action::Cancel => showing.panel = None,
            _ => {}
        }
    }
    switches.set(Action::Use(tools.tool), tools.stamp.is_none());
}

/// A selection or a drag means nothing on another pattern.
fn let_go(grid: Res<Grid>, mut openings: Local<u64>, mut tools: ResMut<Tools>) {
    if is_news(grid.history().openings, &mut openings) {
        (tools.selection, tools.drag) = (None, None);
    }
}

fn tell_input(tools: Res<Tools>, mut grip: ResMut<Grip>) {
    let (pans, hovers) =
        (tools.tool == Tool::Pan && tools.stamp.is_none(), tools.tool == Tool::Inspect || tools.stamp.is_some());
    *grip = Grip { pans, hovers, has_selection: tools.selection.is_some() };
}
