//! Which key asks for which action: its usual keys, then a preset's changes, then the player's own.

use std::collections::BTreeMap;
use std::fmt;

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::game::base::{Action, Actions};

/// A key with its modifiers, in one spelling: `Ctrl+Alt+Shift+Z`, `Space`, `?`. `KeyW` is the key in W's place on a
/// QWERTY keyboard, whatever it types.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chord(String);

#[derive(Clone, Copy, Default)]
pub struct Modifiers {
    /// Ctrl, or Cmd.
    pub ctrl: bool,
    pub alt: bool,
    pub shift: bool,
}

impl Chord {
    fn new(modifiers: Modifiers, key: &str) -> Self {
        let prefix = |held, name| if held { name } else { "" };
        let Modifiers { ctrl, alt, shift } = modifiers;
        Self([prefix(ctrl, "Ctrl+"), prefix(alt, "Alt+"), prefix(shift, "Shift+"), key].concat())
    }

    /// The chord by what the key types or is called. A modifier alone is no chord.
    pub fn typed(event: &KeyboardInput, modifiers: Modifiers) -> Option<Self> {
        let name = match &event.logical_key {
            Key::Character(text) if text.chars().all(|c| c.is_ascii_alphabetic()) => text.to_uppercase(),
            // On a keyboard with another alphabet, letters go by their place.
            Key::Character(text) if text.chars().all(char::is_alphabetic) => {
                format!("{:?}", event.key_code).strip_prefix("Key")?.to_owned()
            }
            // Layouts differ in which symbols need Shift or AltGr (which Windows reports as Ctrl+Alt).
            Key::Character(symbol) => {
                return Some(Self::new(Modifiers { ctrl: modifiers.ctrl && !modifiers.alt, ..default() }, symbol));
            }
            Key::ArrowUp => "↑".into(),
            Key::ArrowLeft => "←".into(),
            Key::ArrowDown => "↓".into(),
            Key::ArrowRight => "→".into(),
            Key::Escape => "Esc".into(),
            Key::Backspace => "Delete".into(),
            Key::Control | Key::Shift | Key::Alt | Key::AltGraph | Key::Super | Key::Meta => return None,
            Key::Dead(_) | Key::Unidentified(_) | Key::CapsLock | Key::Tab => return None,
            named => format!("{named:?}"),
        };
        Some(Self::new(modifiers, &name))
    }

    /// The chord by where the key is.
    pub fn placed(event: &KeyboardInput, modifiers: Modifiers) -> Self {
        Self::new(modifiers, &format!("{:?}", event.key_code))
    }

    /// Its spelling in an [`Action`].
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Chord {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let name = self.0.replace("Key", "");
        formatter.write_str(&if cfg!(target_os = "macos") { name.replace("Ctrl", "Cmd") } else { name })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Preset {
    #[default]
    Lifeboat,
    Golly,
}

/// The bindings in force. No chord appears twice.
#[derive(Resource, Default)]
pub struct Keymap(Vec<(Chord, Action)>);

impl Keymap {
    /// `own` holds the player's choices, by the action's id. A key that is given to one action leaves any other.
    pub fn new(actions: &Actions, preset: Preset, own: &BTreeMap<String, Chord>) -> Self {
        let chords = |keys: &[&str]| keys.iter().map(|&key| Chord(key.into())).collect::<Vec<_>>();
        let mut keymap = Self::default();
        actions.all().for_each(|action| keymap.bind(action, chords(action.keys)));
        for action in actions.all().filter(|_| preset == Preset::Golly) {
            action.golly_keys.into_iter().for_each(|keys| keymap.bind(action, chords(keys)));
        }
        for action in actions.all() {
            own.get(action.id).into_iter().for_each(|chord| keymap.bind(action, vec![chord.clone()]));
        }
        keymap
    }

    fn bind(&mut self, action: Action, chords: Vec<Chord>) {
        self.0.retain(|(chord, bound)| *bound != action && !chords.contains(chord));
        self.0.extend(chords.into_iter().map(|chord| (chord, action)));
    }

    pub fn action(&self, chord: &Chord) -> Option<Action> {
        self.0.iter().find(|(bound, _)| bound == chord).map(|&(_, action)| action)
    }

    /// The action's chords, the main one first.
    pub fn chords(&self, action: Action) -> impl Iterator<Item = &Chord> {
        self.0.iter().filter(move |(_, bound)| *bound == action).map(|(chord, _)| chord)
    }

    /// The keys and the help of each line that these actions have in the help.
    pub fn help_lines(&self, actions: &[Action]) -> Vec<(Vec<String>, &'static str)> {
        let keys =
            |line: &[Action]| line.iter().flat_map(|&action| self.chords(action)).map(Chord::to_string).collect();
        let lines = actions.chunk_by(|a, b| a.help == b.help).map(|line| (keys(line), line[0].help));
        lines.filter(|(keys, _): &(Vec<_>, _)| !keys.is_empty()).collect()
    }
}
