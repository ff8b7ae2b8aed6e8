//! Brings back boards that the autosave has kept.

use std::time::Duration;

use bevy::prelude::*;

use super::autosave::{Offered, OfferedBoard};
use crate::game::base::{Home, Notice, Notify, host};
use crate::game::board::{Editor, FirstBoard, Launch, Look, Viewport};
use crate::life::Cell;
use crate::store::{Camera, Save};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostStartup, restore_latest.in_set(FirstBoard::Restored));
}

fn restore_latest(mut launch: ResMut<Launch>, home: Res<Home>, mut offered: ResMut<Offered>, mut editor: Editor) {
    let boards = home.autosave.boards();
    if launch.has_board {
        if boards.list().first().is_some_and(|board| board.summary.unsaved) {
            editor.commands.inform("Your earlier board is in the menu, under Recent");
        }
        return;
    }
    let mut problems = Vec::new();
    let max_memory = editor.universe().options().max_memory;
    // A tab that is reloaded takes its own board, though another tab's may be newer.
    let own = host::save_before_reload().and_then(|name| boards.load(&name, max_memory).ok().map(|save| (name, save)));
    let latest = own.or_else(|| boards.latest(max_memory, &mut problems));
    problems.iter().for_each(|problem| editor.commands.trigger(Notice::error(problem)));
    if let Some((name, save)) = latest
        && resume(name, &save, &home, &mut editor)
    {
        // It need not be written again until it changes.
        let (id, revision) = (editor.document().id(), editor.document().revision());
        offered.board = Some(OfferedBoard { id, revision, save, time: Duration::ZERO });
        launch.has_board = true;
    }
}

/// Restores the save of this name. The autosave then takes it like any new board, which makes it the newest.
pub(super) fn restore(In(name): In<String>, home: Res<Home>, mut editor: Editor) {
    let save = home.autosave.boards().load(&name, editor.universe().options().max_memory);
    if let Some(save) = editor.commands.report(save) {
        resume(name, &save, &home, &mut editor);
    }
}

fn resume(name: String, save: &Save, home: &Home, editor: &mut Editor) -> bool {
    if !editor.resume(save) {
        return false;
    }
    let Camera { centre: (x, y), fraction, zoom } = save.camera;
    let view = Viewport { centre: Cell::new(x, y), fraction: fraction.into(), zoom, ..default() };
    editor.commands.write_message(Look::From(view));
    home.autosave.adopt(editor.document().id(), name, save.clone());
    true
}
