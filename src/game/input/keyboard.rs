//! Keys become actions, unless a text box or a sheet has a use for them.

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy::window::WindowEvent;
use bevy_egui::egui;

use super::Grip;
use super::Panels;
use crate::game::action::{Action, Direction};
use crate::game::keymap::{Chord, Keymap, Modifiers};
use crate::game::settings::Settings;

/// The keys that are down and still matter.
#[derive(Resource, Default)]
pub(in crate::game) struct HeldKeys {
    modifiers: Vec<(KeyCode, Key)>,
    panning: Vec<(KeyCode, Direction)>,
}

impl HeldKeys {
    pub(in crate::game) fn directions(&self) -> impl Iterator<Item = Direction> {
        self.panning.iter().map(|&(_, direction)| direction)
    }

    fn modifiers(&self) -> Modifiers {
        let held = |keys: &[Key]| self.modifiers.iter().any(|(_, key)| keys.contains(key));
        Modifiers {
            ctrl: held(&[Key::Control, Key::Super, Key::Meta]),
            alt: held(&[Key::Alt]),
            shift: held(&[Key::Shift]),
        }
    }

    fn track(&mut self, event: &KeyboardInput) {
        let is_modifier = matches!(event.logical_key, Key::Control | Key::Super | Key::Meta | Key::Alt | Key::Shift);
        self.modifiers.retain(|&(code, _)| code != event.key_code);
        if !event.state.is_pressed() {
            self.panning.retain(|&(code, _)| code != event.key_code);
        } else if is_modifier {
            self.modifiers.push((event.key_code, event.logical_key.clone()));
            // macOS reports no release for a key that comes up while Cmd is down.
            self.panning.clear();
        }
    }
}

/// The action that the next key pressed will be given to.
#[derive(Resource, Default)]
pub(in crate::game) struct Rebinding(pub Option<Action>);

pub(super) fn read(
    mut events: MessageReader<WindowEvent>,
    mut held: ResMut<HeldKeys>,
    mut panels: Panels,
    (keymap, grip): (Res<Keymap>, Res<Grip>),
    (mut rebinding, mut settings): (ResMut<Rebinding>, ResMut<Settings>),
    mut actions: MessageWriter<Action>,
) {
    for event in events.read() {
        if matches!(event, WindowEvent::WindowFocused(focus) if !focus.focused) {
            *held = HeldKeys::default();
        }
        let WindowEvent::KeyboardInput(event) = event else { continue };
        held.track(event);
        let Some(chord) = Chord::typed(event, held.modifiers()).filter(|_| event.state.is_pressed()) else { continue };
        if let Some(action) = rebinding.0.take() {
            if event.logical_key != Key::Escape {
                settings.keys.retain(|_, bound| *bound != chord);
                settings.keys.insert(action.row().id.into(), chord);
            }
            continue;
        }
        let bound = keymap.action(&chord).or_else(|| keymap.action(&Chord::placed(event, held.modifiers())));
        let action = match bound.filter(|&action| !is_for_panels(&mut panels, event, action)) {
            Some(Action::Nudge(direction)) if !grip.has_selection => Action::Pan(direction),
            Some(action) => action,
            None => continue,
        };
        if event.repeat && !action.repeats() {
            continue;
        }
        if let Action::Pan(direction) = action {
            held.panning.retain(|&(code, _)| code != event.key_code);
            held.panning.push((event.key_code, direction));
        }
        actions.write(action);
    }
}

fn is_for_panels(panels: &mut Panels, event: &KeyboardInput, action: Action) -> bool {
    let (typing, in_menu) = (panels.ctx().text_edit_focused(), egui::Popup::is_any_open(panels.ctx()));
    if typing || in_menu {
        return true;
    }
    if panels.are_modal() {
        return !matches!(action, Action::Ask(_));
    }
    // A click gives no button the focus; Tab does, and then these keys work it.
    let works_a_control = matches!(
        event.logical_key,
        Key::Space | Key::Enter | Key::Escape | Key::ArrowUp | Key::ArrowDown | Key::ArrowLeft | Key::ArrowRight
    );
    works_a_control && panels.ctx().memory(|memory| memory.focused().is_some())
}
