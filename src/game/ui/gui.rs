//! What every panel is given: the layout, the colours, the keys, and a way to ask for actions.

use std::sync::Mutex;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::{EguiPostUpdateSet, egui};

use super::theme::Screen;
use crate::game::action::{Action, Switches};
use crate::game::keymap::Keymap;
use crate::game::layout::{Layout, Showing};
use crate::game::settings::Colours;
use crate::locks::lock;
use crate::picture::Palette;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Asked>();
    app.add_systems(PostUpdate, pass_on.after(EguiPostUpdateSet::EndPass));
}

/// The actions that controls have asked for in this frame. It is behind a lock so that nested closures can share a `Gui`.
#[derive(Resource, Default)]
struct Asked(Mutex<Vec<Action>>);

fn pass_on(asked: Res<Asked>, mut actions: MessageWriter<Action>) {
    actions.write_batch(lock(&asked.0).drain(..));
}

#[derive(SystemParam)]
pub(in crate::game) struct Gui<'w> {
    pub layout: Res<'w, Layout>,
    pub keymap: Res<'w, Keymap>,
    screen: Res<'w, Screen>,
    colours: Res<'w, Colours>,
    showing: Res<'w, Showing>,
    switches: Res<'w, Switches>,
    asked: Res<'w, Asked>,
}

impl Gui<'_> {
    pub fn ctx(&self) -> egui::Context {
        self.screen.0.clone()
    }

    pub fn palette(&self) -> &'static Palette {
        self.colours.0
    }

    pub fn ask(&self, action: Action) {
        lock(&self.asked.0).push(action);
    }

    /// Paints over the cells and under the controls.
    pub fn painter(&self) -> egui::Painter {
        self.screen.0.layer_painter(egui::LayerId::background())
    }

    /// The action's main key, as the player has it.
    pub fn key_for(&self, action: Action) -> Option<String> {
        self.keymap.chords(action).next().map(ToString::to_string)
    }

    /// Whether the action's panel is showing, or its switch is on.
    pub fn is_on(&self, action: Action) -> bool {
        match action {
            Action::Show(panel) => self.showing.panel == Some(panel),
            _ => self.switches.is_on(action),
        }
    }

    /// On a phone the drawer takes the place of the tools.
    pub(super) fn has_room_for_tools(&self) -> bool {
        !self.layout.compact || self.showing.panel.is_none()
    }
}
