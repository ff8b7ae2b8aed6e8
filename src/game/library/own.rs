//! Adding to the player's own patterns, and removing from them. Each is an ordinary pattern file on a shelf.

use std::error::Error;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::collection::News;
use crate::formats::{self, About, Format, Pattern};
use crate::game::Frame;
use crate::game::action::{Action, asked};
use crate::game::grid::Grid;
use crate::game::notice::Notice;
use crate::game::platform::{Home, Inbox};
use crate::game::tools::Tools;
use crate::game::ui::{Gui, Layer, Question};
use crate::store::Storage;

const LARGEST_RLE: usize = 1 << 20;
const LARGEST_FILE: usize = 64 << 20;
const LONGEST_NAME: usize = 60;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Naming>().add_systems(Update, take.run_if(asked(Action::AddToLibrary)).in_set(Frame::Mirror));
    app.add_systems(EguiPrimaryContextPass, ask_name.in_set(Layer::Sheets));
}

/// The pattern that is waiting for its name, and the name so far.
#[derive(Resource, Default)]
struct Naming(Option<(Pattern, String)>);

fn take(grid: Res<Grid>, tools: Res<Tools>, mut naming: ResMut<Naming>, mut notices: MessageWriter<Notice>) {
    let mut pattern = grid.board().pattern();
    if let Some(area) = tools.selection {
        pattern = Pattern { cells: pattern.cells.cropped(area), rule: pattern.rule, ..default() };
    }
    if pattern.cells.is_empty() {
        notices.write(Notice::info("There are no live cells to add"));
    } else {
        naming.0 = Some((pattern, String::new()));
    }
}

fn ask_name(gui: Gui, mut naming: ResMut<Naming>, home: Res<Home>, inbox: Res<Inbox>) {
    let Some((pattern, text)) = &mut naming.0 else { return };
    let example = pattern.about.name.as_deref().unwrap_or("My pattern");
    let read = |text: &str| Ok(if text.trim().is_empty() { example } else { text.trim() }.to_owned());
    let reply = gui.question(Question { title: "Add to the library", example, verb: "Add", note: "" }, text, read);
    let add = |name| {
        let about = About { name: Some(name), ..pattern.about.clone() };
        let (pattern, shelf) = (Pattern { about, generation: 0, ..pattern.clone() }, home.library.clone());
        inbox.duty(move |inbox| report(store(&pattern, &*shelf).map(|()| "Added to the library"), &*shelf, inbox));
    };
    if reply.ends(add) {
        naming.0 = None;
    }
}

/// The file is named after the pattern, with a number if that name is taken.
fn store(pattern: &Pattern, shelf: &dyn Storage) -> Result<(), Box<dyn Error>> {
    let write = |format, most| formats::to_text(pattern, format, most).map(|text| (text, format.extension()));
    let (text, ending) = write(Format::Rle, LARGEST_RLE).or_else(|_| write(Format::Macrocell, LARGEST_FILE))?;
    let name = pattern.about.name.iter().flat_map(|name| name.chars()).take(LONGEST_NAME);
    let name: String = name.map(|c| if c.is_alphanumeric() || " '-".contains(c) { c } else { '_' }).collect();
    let taken: Vec<String> = shelf.names()?.iter().map(|name| name.to_lowercase()).collect();
    let numbered = (2..taken.len() + 2).map(|number| format!("{name} {number}.{ending}"));
    let free =
        [format!("{name}.{ending}")].into_iter().chain(numbered).find(|name| !taken.contains(&name.to_lowercase()));
    Ok(shelf.write(&free.unwrap_or_default(), text.as_bytes())?)
}

pub(super) fn remove(name: String, home: &Home, inbox: &Inbox) {
    let shelf = home.library.clone();
    inbox.duty(move |inbox| {
        report(shelf.remove(&name).map(|()| "Removed from the library").map_err(Into::into), &*shelf, inbox)
    });
}

fn report(outcome: Result<&str, Box<dyn Error>>, shelf: &dyn Storage, inbox: &Inbox) {
    let failure = |error| Notice::error(format!("the library in {} cannot be changed: {error}", shelf.place()));
    inbox.post(outcome.map_or_else(failure, Notice::info));
    inbox.post(News::Own(shelf.names().unwrap_or_default()));
}
