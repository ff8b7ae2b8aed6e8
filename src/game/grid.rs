//! The grid: the resource that holds the universe, and the one door through which it changes.

use bevy::prelude::*;

use super::notice::Notice;
use crate::editing::{Document, Edit};
use crate::formats::{Pattern, ReadOptions};
use crate::life::{Budget, Options, Universe};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Grid>().add_systems(Last, pass_on_complaints);
}

/// The only truth about cells. Sprites and panels read it and keep no copy.
#[derive(Resource)]
pub struct Grid {
    board: Document,
    visit: Option<Visit>,
    history: History,
    complaints: Vec<Notice>,
}

/// Lets an edit through, perhaps trimmed, or says why not.
pub type Guard = Box<dyn Fn(&Document, Edit) -> Result<Edit, String> + Send + Sync>;

/// While a lesson or a puzzle has the grid, the player's own board waits here.
struct Visit {
    sandbox: Document,
    guard: Guard,
}

/// Counts of what has happened, by which a system can tell whether anything has since it last looked.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct History {
    /// Any change of cells, generation, rule or world.
    pub revisions: u64,
    /// Changes that the player made, not time.
    pub edits: u64,
    /// Edits that put another board in place of this one: undo, redo, reset, clear and open. They pause the game.
    pub jumps: u64,
    /// Jumps to another pattern altogether. The camera fits it, and the selection is dropped.
    pub openings: u64,
}

impl Default for Grid {
    fn default() -> Self {
        let board = Document::new(Pattern::default(), Options::default()).expect("an empty board meets no limit");
        Self { board, visit: None, history: default(), complaints: Vec::new() }
    }
}

impl Grid {
    pub fn universe(&self) -> &Universe {
        self.board.universe()
    }

    /// The board in play, with its start, its timeline and what is known about it.
    pub fn board(&self) -> &Document {
        &self.board
    }

    /// The player's own board, in play or waiting for the end of a visit.
    pub fn sandbox(&self) -> &Document {
        self.visit.as_ref().map_or(&self.board, |visit| &visit.sandbox)
    }

    pub fn history(&self) -> History {
        self.history
    }

    /// How to read a pattern that is meant for this grid.
    pub(super) fn read_options(&self) -> ReadOptions {
        ReadOptions { rule: None, max_memory: self.universe().options().max_memory }
    }

    /// The pattern's name, as one short line.
    pub fn name(&self) -> String {
        const LONGEST: usize = 80;
        let name = self.board.about().name.as_deref().unwrap_or("Untitled");
        name.chars().map(|c| if c.is_control() { ' ' } else { c }).take(LONGEST).collect()
    }

    /// Makes a change, where undo, the timeline and the autosave see it. If it is refused, nothing has changed, the
    /// player is told why, and the answer is false. Opening a pattern ends a visit.
    pub fn apply(&mut self, edit: Edit) -> bool {
        self.commit();
        let applied = self.add(edit);
        self.commit();
        applied
    }

    /// Makes a change as part of a transaction.
    pub(super) fn add(&mut self, edit: Edit) -> bool {
        let opens = matches!(edit, Edit::Open(_));
        let jumps = opens || matches!(edit, Edit::Reset | Edit::Clear);
        if opens {
            self.end_visit();
        }
        let allowed = match &self.visit {
            Some(visit) => (visit.guard)(&self.board, edit),
            None => Ok(edit),
        };
        let outcome = allowed.and_then(|edit| self.board.add(edit).map_err(|error| error.to_string()));
        self.or_complain(outcome).inspect(|_| self.count_edit(jumps, opens)).is_some()
    }

    pub(super) fn commit(&mut self) {
        self.board.commit();
    }

    pub(super) fn abandon(&mut self) {
        let outcome = self.board.abandon();
        self.or_complain(outcome);
        self.count_edit(false, false);
    }

    pub(super) fn undo_or_redo(&mut self, undoes: bool) {
        let outcome = if undoes { self.board.undo() } else { self.board.redo() };
        self.or_complain(outcome);
        self.count_edit(true, false);
    }

    /// Works towards a generation, earlier or later, and says whether it has been reached. `None` means that a limit
    /// was met, and the player has been told.
    pub(super) fn go_to(&mut self, generation: u64, budget: Budget) -> Option<bool> {
        let before = self.board.revision();
        let outcome = self.board.go_to(generation, budget);
        self.history.revisions += u64::from(self.board.revision() != before);
        self.or_complain(outcome)
    }

    /// Makes the generations since the last edit one step to undo.
    pub(super) fn end_run(&mut self) {
        self.board.end_run();
    }

    /// The board is now as its file has it. If it has no name, it takes this one.
    pub(super) fn mark_saved(&mut self, name: String) {
        self.board.mark_saved();
        if self.board.about().name.is_none() {
            self.board.rename(name);
        }
    }

    /// Puts the run's first pattern in place, with nothing before it to undo to.
    pub(super) fn begin_with(&mut self, pattern: Pattern) {
        if let Some(board) = self.board_for(pattern) {
            self.board = board;
            self.count_edit(true, true);
        }
    }

    /// Opens a board that was saved along with its start. See [`Document::resume`].
    pub(super) fn resume(&mut self, pattern: Pattern, start: &Pattern, edited: bool) -> bool {
        self.end_visit();
        let outcome = self.board.resume(pattern, start, edited);
        self.or_complain(outcome).inspect(|()| self.count_edit(true, true)).is_some()
    }

    /// Leaves nothing to undo or redo.
    pub(super) fn forget_history(&mut self) {
        self.board.forget_history();
    }

    /// Sets the sandbox aside, whole, and plays this pattern with every edit passing the guard.
    pub(super) fn visit(&mut self, pattern: Pattern, guard: Guard) {
        if let Some(board) = self.board_for(pattern) {
            self.end_visit();
            self.visit = Some(Visit { sandbox: std::mem::replace(&mut self.board, board), guard });
            self.count_edit(true, true);
        }
    }

    /// Brings the sandbox back, if it was set aside.
    pub(super) fn end_visit(&mut self) {
        if let Some(visit) = self.visit.take() {
            self.board = visit.sandbox;
            self.count_edit(true, true);
        }
    }

    pub fn is_visiting(&self) -> bool {
        self.visit.is_some()
    }

    fn board_for(&mut self, pattern: Pattern) -> Option<Document> {
        let board = Document::new(pattern, self.universe().options());
        self.or_complain(board)
    }

    fn count_edit(&mut self, jumps: bool, opens: bool) {
        self.history.revisions += 1;
        self.history.edits += 1;
        self.history.jumps += u64::from(jumps);
        self.history.openings += u64::from(opens);
    }

    /// The value, or else a message to the player.
    pub(super) fn or_complain<T>(&mut self, outcome: Result<T, impl ToString>) -> Option<T> {
        outcome.map_err(|error| self.complaints.push(Notice::error(error))).ok()
    }
}

/// Whether `count` differs from what was `seen`, which it then becomes.
pub(super) fn is_news(count: u64, seen: &mut u64) -> bool {
    std::mem::replace(seen, count) != count
}

fn pass_on_complaints(mut grid: ResMut<Grid>, mut notices: MessageWriter<Notice>) {
    notices.write_batch(grid.bypass_change_detection().complaints.drain(..));
}
