//! Actions: all that a player can ask for. A plugin registers each with the system that carries it out. Keys, buttons
//! and the command palette trigger it, and the system runs at once.

mod action;
mod cancel;
mod keymap;

use std::collections::HashMap;

use bevy::ecs::system::SystemId;
use bevy::prelude::*;

use crate::game::base::{Mode, Stage};
pub use action::{Action, MenuGroup, Place, Section};
pub use cancel::{CANCEL, CancelOrder, OnCancel};
pub use keymap::{Chord, Keymap, Modifiers, Preset};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Actions>().add_observer(carry_out).add_plugins(cancel::plugin);
}

/// The registered actions, and how their buttons should look.
#[derive(Resource, Default)]
pub struct Actions {
    in_order: Vec<Action>,
    registrations: HashMap<&'static str, Registration>,
}

struct Registration {
    system: SystemId,
    is_on: bool,
    is_enabled: bool,
    caption: Option<String>,
}

impl Actions {
    /// Every action, in the order of registration.
    pub fn all(&self) -> impl Iterator<Item = Action> {
        self.in_order.iter().copied()
    }

    /// The actions under a heading of the help, with the tools first.
    pub fn in_section(&self, section: Section) -> Vec<Action> {
        let mut actions: Vec<_> = self.all().filter(|action| action.section == section).collect();
        actions.sort_by_key(|action| (!action.places.contains(&Place::Rail), *action == CANCEL));
        actions
    }

    pub fn is_on(&self, action: Action) -> bool {
        self.registrations.get(action.id).is_some_and(|registration| registration.is_on)
    }

    /// Whether there is anything for it to do.
    pub fn is_enabled(&self, action: Action) -> bool {
        self.registrations.get(action.id).is_some_and(|registration| registration.is_enabled)
    }

    /// Its label, or the text that has been set in place of that.
    pub fn caption(&self, action: Action) -> &str {
        self.registrations
            .get(action.id)
            .and_then(|registration| registration.caption.as_deref())
            .unwrap_or(action.label)
    }

    fn registration(&mut self, action: Action) -> &mut Registration {
        self.registrations.get_mut(action.id).expect("an action is registered before its state is set")
    }
}

/// A run condition: this switch is on.
pub fn switched_on(action: Action) -> impl FnMut(Res<Actions>) -> bool + Clone {
    move |actions| actions.is_on(action)
}

pub trait AddAction {
    /// Registers an action, and the system that runs when it is asked for.
    fn add_action<M>(&mut self, action: Action, system: impl IntoSystem<(), (), M> + 'static) -> &mut Self;

    /// Registers an action that only switches itself on and off. See [`switched_on`].
    fn add_switch(&mut self, action: Action) -> &mut Self {
        self.add_action(action, move |mut actions: ResMut<Actions>| actions.registration(action).is_on ^= true)
    }

    /// Has the action's button lit while `condition` holds.
    fn light_when<M>(&mut self, action: Action, condition: impl IntoSystem<(), bool, M>) -> &mut Self;

    /// Has the action's button greyed unless `condition` holds.
    fn enable_when<M>(&mut self, action: Action, condition: impl IntoSystem<(), bool, M>) -> &mut Self;

    /// Has `caption` give the text of the action's button at [`Place::AfterName`].
    fn caption_with<M>(&mut self, action: Action, caption: impl IntoSystem<(), String, M>) -> &mut Self;
}

impl AddAction for App {
    fn add_action<M>(&mut self, action: Action, system: impl IntoSystem<(), (), M> + 'static) -> &mut Self {
        let registration =
            Registration { system: self.register_system(system), is_on: false, is_enabled: true, caption: None };
        let mut actions = self.world_mut().resource_mut::<Actions>();
        assert!(
            actions.registrations.insert(action.id, registration).is_none(),
            "two actions have the id {}",
            action.id
        );
        actions.in_order.push(action);
        self
    }

    fn light_when<M>(&mut self, action: Action, condition: impl IntoSystem<(), bool, M>) -> &mut Self {
        let set = move |In(is_on), mut actions: ResMut<Actions>| actions.registration(action).is_on = is_on;
        self.add_systems(Update, condition.pipe(set).in_set(Stage::Mirror))
    }

    fn enable_when<M>(&mut self, action: Action, condition: impl IntoSystem<(), bool, M>) -> &mut Self {
        let set =
            move |In(is_enabled), mut actions: ResMut<Actions>| actions.registration(action).is_enabled = is_enabled;
        self.add_systems(Update, condition.pipe(set).in_set(Stage::Mirror))
    }

    fn caption_with<M>(&mut self, action: Action, caption: impl IntoSystem<(), String, M>) -> &mut Self {
        let set = move |In(text), mut actions: ResMut<Actions>| actions.registration(action).caption = Some(text);
        self.add_systems(Update, caption.pipe(set).in_set(Stage::Mirror))
    }
}

fn carry_out(action: On<Action>, actions: Res<Actions>, mode: Res<State<Mode>>, mut commands: Commands) {
    if let Some(registration) = actions.registrations.get(action.id).filter(|_| mode.allows(action.needs)) {
        commands.run_system(registration.system);
    }
}
