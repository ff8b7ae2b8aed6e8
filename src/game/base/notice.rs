//! Short messages to the player.

use bevy::prelude::*;

/// Shown for a few seconds as a toast.
#[derive(Event, Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    pub text: String,
    pub is_error: bool,
}

impl Notice {
    pub fn info(text: impl ToString) -> Self {
        Self { text: text.to_string(), is_error: false }
    }

    /// An error that begins with a file's path, whose letters must stay as they are.
    pub fn about_file(text: String) -> Self {
        Self { text, is_error: true }
    }

    /// Something to know about what was just done, which may be worded as an error is.
    pub fn warning(text: impl ToString) -> Self {
        Self { is_error: false, ..Self::error(text) }
    }

    /// Errors are written to follow a file's name or `lifeboat:`, so this gives them their capital letter.
    pub fn error(text: impl ToString) -> Self {
        let mut text = text.to_string();
        let starts_with_a_word = text.split(' ').next().is_some_and(|word| word.chars().all(char::is_alphabetic));
        if let Some(first) = text.get_mut(..1).filter(|_| starts_with_a_word) {
            first.make_ascii_uppercase();
        }
        Self { text, is_error: true }
    }
}

/// Short ways to trigger a [`Notice`].
pub trait Notify {
    fn inform(&mut self, text: impl ToString);

    fn warn_of(&mut self, warnings: &[impl ToString]);

    /// The value, or else the error is shown to the player.
    fn report<T>(&mut self, outcome: Result<T, impl ToString>) -> Option<T>;
}

impl Notify for Commands<'_, '_> {
    fn inform(&mut self, text: impl ToString) {
        self.trigger(Notice::info(text));
    }

    fn warn_of(&mut self, warnings: &[impl ToString]) {
        warnings.iter().for_each(|warning| self.trigger(Notice::warning(warning.to_string())));
    }

    fn report<T>(&mut self, outcome: Result<T, impl ToString>) -> Option<T> {
        outcome.map_err(|error| self.trigger(Notice::error(error))).ok()
    }
}
