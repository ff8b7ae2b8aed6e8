//! A dialog with one text box, which explains a mistake as it is typed.

use bevy_egui::egui::Key;

use crate::game::base::Gui;

const WIDTH: f32 = 360.0;

pub struct Question<'a> {
    pub title: &'a str,
    /// Shown while the box is empty.
    pub example: &'a str,
    /// What the button says.
    pub verb: &'a str,
    pub note: &'a str,
}

pub enum Reply<T> {
    Waiting,
    Closed,
    Answer(T),
}

impl<T> Reply<T> {
    /// Hands over the answer, if there is one, and tells whether the question is over.
    pub fn ends(self, take: impl FnOnce(T)) -> bool {
        let is_over = !matches!(self, Self::Waiting);
        if let Self::Answer(answer) = self {
            take(answer);
        }
        is_over
    }
}

impl Gui<'_> {
    /// Call it in each frame until the reply is not [`Reply::Waiting`].
    pub fn question<T>(
        &self,
        question: Question,
        text: &mut String,
        read: impl Fn(&str) -> Result<T, String>,
    ) -> Reply<T> {
        let mut answer = None;
        let closed = self.modal(question.title, WIDTH, |ui| {
            self.text_box(ui, text, question.example).request_focus();
            let value = read(text);
            match &value {
                Err(mistake) if !text.trim().is_empty() => self.mistake(ui, mistake),
                _ if question.note.is_empty() => {}
                _ => drop(ui.weak(question.note)),
            }
            let confirm = ui.add_enabled_ui(value.is_ok(), |ui| self.main_button(ui, question.verb)).inner;
            answer = value.ok().filter(|_| confirm.clicked() || ui.input(|input| input.key_pressed(Key::Enter)));
        });
        answer.map_or(if closed { Reply::Closed } else { Reply::Waiting }, Reply::Answer)
    }
}
