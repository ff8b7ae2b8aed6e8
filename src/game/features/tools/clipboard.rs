//! Cells out to the system's clipboard as RLE, and in from it as a stamp.

use bevy::prelude::*;
use egui_phosphor::regular as icon;

use super::selection::NOTHING_SELECTED;
use crate::count::counted;
use crate::editing::{Edit, RegionEdit};
use crate::formats::{self, Format, Pattern};
use crate::game::base::{
    Action, AddAction, CopyText, MenuGroup, Notify, Pasted, Permission, Place, RequestPaste, Section,
};
use crate::game::board::{Editor, Grid, PickUp};
use crate::store::link;

pub(super) const COPY: Action =
    Action::new("copy", icon::COPY, "Copy", Section::Select).help("Copy as RLE").keys(&["Ctrl+C"]);
pub(super) const CUT: Action = Action::new("cut", icon::SCISSORS, "Cut", Section::Select)
    .help("Cut as RLE")
    .keys(&["Ctrl+X"])
    .needs(Permission::Edit);
pub(super) const PASTE: Action = Action::new("paste", icon::CLIPBOARD, "Paste", Section::Select)
    .help("Paste a pattern or a link")
    .keys(&["Ctrl+V"])
    .needs(Permission::Edit)
    .at(&[Place::Menu(MenuGroup::Files)]);

/// The longest text that is copied. Anything longer belongs in a file.
const MOST_BYTES: usize = 32 << 20;

pub(super) fn plugin(app: &mut App) {
    app.add_action(COPY, |mut editor: Editor| _ = copy(&mut editor)).add_action(CUT, cut);
    app.add_action(PASTE, |mut commands: Commands| commands.trigger(RequestPaste)).add_observer(read_pasted);
}

/// Copies the selection, or else the whole board. Tells whether there was something that could be copied.
fn copy(editor: &mut Editor) -> bool {
    let cells = editor.selection.pattern(editor).cells;
    let Some(bounds) = cells.bounds() else {
        editor.commands.inform("There are no live cells to copy");
        return false;
    };
    let cells = cells.translated(-bounds.x, -bounds.y).unwrap_or(cells);
    let pattern = Pattern { cells, rule: editor.universe().rule(), ..default() };
    let Some(text) = editor.commands.report(formats::to_text(&pattern, Format::Rle, MOST_BYTES)) else { return false };
    editor.commands.trigger(CopyText(text));
    editor.commands.inform(format!("Copied {} as RLE", counted(pattern.cells.population(), "cell")));
    true
}

fn cut(mut editor: Editor) {
    let Some(area) = editor.selection.0 else { return editor.commands.inform(NOTHING_SELECTED) };
    if copy(&mut editor) {
        editor.apply(Edit::Region(area, RegionEdit::Delete));
    }
}

fn read_pasted(pasted: On<Pasted>, grid: Res<Grid>, mut commands: Commands) {
    let text = &pasted.0;
    if text.trim().is_empty() {
        commands.inform("The clipboard holds no text");
    } else if !link::is_link(text) {
        let opened = formats::read(text.as_bytes(), &grid.read_options());
        if let Some(opened) = commands.report(opened.map_err(|error| format!("cannot paste: {error}"))) {
            commands.warn_of(&opened.notes);
            commands.trigger(PickUp(opened.pattern));
        }
    }
}
