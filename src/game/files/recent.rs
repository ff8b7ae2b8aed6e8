//! The panel of files that were opened or saved lately, and of the boards that the autosave keeps.

use std::path::{Path, PathBuf};
use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use serde::{Deserialize, Serialize};

use super::{Keeper, OpenFile};
use crate::count::{counted, grouped};
use crate::game::action::Panel;
use crate::game::layout::showing;
use crate::game::platform::{Home, Inbox, host};
use crate::game::remember::Remember;
use crate::game::ui::{Gui, Layer};
use crate::game::window::PollSoon;
use crate::store::SavedBoard;

const MOST_FILES: usize = 10;
const REFRESH: Duration = Duration::from_secs(1);

pub(super) fn plugin(app: &mut App) {
    app.remember::<RecentFiles>("recent").add_message::<Listed>().init_resource::<Boards>();
    app.add_systems(EguiPrimaryContextPass, (list, draw).chain().run_if(showing(Panel::Recent)).in_set(Layer::Panels));
}

#[derive(Resource, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct RecentFiles {
    /// The latest first.
    files: Vec<PathBuf>,
}

impl RecentFiles {
    pub fn add(&mut self, path: &Path) {
        if let Some(path) = std::path::absolute(path).ok().filter(|path| host::HAS_PATHS && path.to_str().is_some()) {
            self.files.retain(|other| *other != path);
            self.files.insert(0, path);
            self.files.truncate(MOST_FILES);
        }
    }

    pub fn latest(&self) -> Option<PathBuf> {
        self.files.first().cloned()
    }
}

#[derive(Message)]
struct Listed(Vec<SavedBoard>);

#[derive(Resource, Default)]
struct Boards(Vec<SavedBoard>);

fn list(
    (home, inbox, time): (Res<Home>, Res<Inbox>, Res<Time<Real>>),
    (mut boards, mut next): (ResMut<Boards>, Local<Duration>),
    mut lists: MessageReader<Listed>,
    mut polls: MessageWriter<PollSoon>,
) {
    lists.read().for_each(|list| boards.0.clone_from(&list.0));
    if time.elapsed() >= *next {
        *next = time.elapsed() + REFRESH;
        let shelf = home.autosave.boards().clone();
        inbox.errand(move |inbox| inbox.post(Listed(shelf.list())));
    }
    polls.write(PollSoon);
}

fn draw(
    gui: Gui,
    (recent, boards, home): (Res<RecentFiles>, Res<Boards>, Res<Home>),
    mut keeper: Keeper,
    mut files: MessageWriter<OpenFile>,
) {
    let own = home.autosave.name_of(keeper.grid.sandbox().id());
    let is_worth_listing = |entry: &&SavedBoard| entry.summary.unsaved || entry.summary.population > 0;
    let earlier: Vec<_> =
        boards.0.iter().filter(|entry| Some(&entry.name) != own.as_ref()).filter(is_worth_listing).collect();
    gui.drawer(Panel::Recent, |ui| {
        gui.section(ui, "Earlier boards");
        if earlier.is_empty() {
            ui.weak("Boards that you leave are kept here, saved or not.");
        }
        for SavedBoard { name, age, summary } in earlier {
            let title = format!(
                "{}{}",
                summary.name.as_deref().unwrap_or("Untitled"),
                if summary.unsaved { " · unsaved" } else { "" }
            );
            let (cells, generation) = (counted(summary.population, "cell"), grouped(summary.generation.into()));
            if gui.row(ui, &title, &format!("{cells} · generation {generation} · {}", ago(*age)), false).clicked() {
                keeper.restore(name);
            }
        }
        if !recent.files.is_empty() {
            gui.section(ui, "Files");
        }
        for path in &recent.files {
            let (name, folder) = (path.file_name().unwrap_or_default(), path.parent().unwrap_or(path));
            if gui.row(ui, &name.to_string_lossy(), &folder.to_string_lossy(), false).clicked() {
                files.write(OpenFile(path.clone()));
            }
        }
    });
}

fn ago(age: Duration) -> String {
    let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
    let unit = units.into_iter().find(|&(seconds, _)| age.as_secs() >= seconds);
    unit.map_or("just now".into(), |(seconds, unit)| format!("{} ago", counted((age.as_secs() / seconds).into(), unit)))
}
