//! Everything that a player can ask for, as one enum. Keys, buttons and menus write these; other systems act on them.

mod table;

use std::collections::HashSet;

use bevy::prelude::*;
use bevy_egui::egui::{Vec2 as ScreenVector, vec2};

pub use table::{Row, SECTIONS, rows};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Action>().init_resource::<Switches>();
}

#[derive(Message, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    RunPause,
    Step,
    StepBack,
    Reset,
    Faster,
    Slower,

    Use(Tool),
    Undo,
    Redo,
    Clear,
    RandomFill,

    SelectAll,
    Copy,
    Cut,
    Paste,
    Delete,
    ClearOutside,
    Crop,
    Invert,
    RotateLeft,
    RotateRight,
    FlipX,
    FlipY,
    NextPhase,
    Nudge(Direction),

    Pan(Direction),
    ZoomIn,
    ZoomOut,
    Fit,
    Follow,
    GridLines,
    Ages,
    FullScreen,

    Identify,
    Labels,
    NeighbourCounts,
    NextGeneration,

    Open,
    Save,
    SaveAs,
    CopyLink,
    AddToLibrary,

    /// Opens a panel in the drawer, or closes it if it is the one showing.
    Show(Panel),
    /// Opens a sheet over everything, or closes it if it is the one showing.
    Ask(Sheet),
    Cancel,
}

impl Action {
    /// Whether holding its key asks for it again and again.
    pub(super) fn repeats(self) -> bool {
        use Action::*;
        matches!(self, Step | StepBack | Faster | Slower | Undo | Redo | NextPhase | Nudge(_) | ZoomIn | ZoomOut)
    }
}

/// A run condition: the player asked for `action` since the system last looked.
pub(super) fn asked(action: Action) -> impl FnMut(MessageReader<Action>) -> bool + Clone {
    move |mut actions| actions.read().filter(|&&asked| asked == action).count() > 0
}

/// Which of the actions that switch something on and off have it on, so that their buttons can show it.
#[derive(Resource, Default)]
pub(super) struct Switches(HashSet<Action>);

impl Switches {
    pub(super) fn is_on(&self, action: Action) -> bool {
        self.0.contains(&action)
    }
    pub(super) fn set(&mut self, action: Action, on: bool) {
        if on {
            self.0.insert(action);
        } else {
            self.0.remove(&action);
        }
    }
}

/// What a drag on the board does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Tool {
    #[default]
    Draw,
    Erase,
    Shapes,
    Select,
    Pan,
    Inspect,
}

impl Tool {
    /// Whether it works with the brush.
    pub(super) fn paints(self) -> bool {
        matches!(self, Self::Draw | Self::Erase | Self::Shapes)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    Up,
    Left,
    Down,
    Right,
}

impl Direction {
    /// One step that way.
    pub(super) fn unit(self) -> ScreenVector {
        match self {
            Self::Up => vec2(0.0, -1.0),
            Self::Left => vec2(-1.0, 0.0),
            Self::Down => vec2(0.0, 1.0),
            Self::Right => vec2(1.0, 0.0),
        }
    }
}

/// What the drawer can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Panel {
    Library,
    Learn,
    Lab,
    Census,
    Plots,
    Search,
    StillLifes,
    Rule,
    World,
    About,
    Recent,
    Export,
    Settings,
}

/// What can be laid over the whole window until it is answered or closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sheet {
    Help,
    Commands,
    GoToGeneration,
    GoToCell,
}
