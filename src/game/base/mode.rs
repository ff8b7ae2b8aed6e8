//! Modes. Each says what it allows, and an action that needs more is neither shown nor run.

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.insert_state(Mode::SANDBOX);
}

/// What is being played. A feature with a mode of its own declares it as a constant.
#[derive(States, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mode {
    pub name: &'static str,
    pub allows: &'static [Permission],
    /// What the player is told of an edit that the mode does not allow.
    pub refusal: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Permission {
    /// Drawing and erasing.
    Paint,
    /// Any other change of cells: shapes, stamps, selections, filling and clearing.
    Edit,
    /// Changing the rule or the world.
    ChangeRules,
}

impl Mode {
    /// Free play on the player's own board.
    pub const SANDBOX: Self =
        Self { name: "sandbox", allows: &[Permission::Paint, Permission::Edit, Permission::ChangeRules], refusal: "" };

    pub fn allows(&self, needed: Option<Permission>) -> bool {
        needed.is_none_or(|needed| self.allows.contains(&needed))
    }
}
