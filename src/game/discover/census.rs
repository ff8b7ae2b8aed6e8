//! The census panel: what the board is, when it settles, and the objects on it now.

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Ui};

use super::identify::{self, Identifying};
use super::settling::{self, OnSettling, Outlook};
use crate::analysis::{self, Census, Limits, Object, Unsettled, title_of};
use crate::count::{counted, grouped};
use crate::game::Frame;
use crate::game::action::{Action, Panel};
use crate::game::camera::Look;
use crate::game::grid::Grid;
use crate::game::layout::{Showing, showing};
use crate::game::simulation::{Playback, side_budget};
use crate::game::ui::{Gui, Layer};
use crate::job::Job;
use crate::life::Snapshot;

const MOST_CELLS: u128 = 1_000_000;
const MOST_KINDS: usize = 200;
const ROW: f32 = 52.0;
/// The cells left round an object that the camera flies to.
const SURROUNDINGS: i64 = 10;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Count>().add_systems(Update, count.in_set(Frame::Mirror));
    app.add_systems(EguiPrimaryContextPass, draw.run_if(showing(Panel::Census)).in_set(Layer::Panels));
}

#[derive(Resource, Default)]
struct Count {
    task: Option<Job<Result<Census, Unsettled>>>,
    /// The grid's revision that was last begun on, and its count of edits then.
    seen: Option<(u64, u64)>,
    kinds: Vec<Kind>,
    summary: String,
    /// Each click goes on to the next object of a kind.
    clicks: usize,
}

struct Kind {
    title: String,
    cells: Snapshot,
    objects: Vec<Object>,
}

fn count(mut count: ResMut<Count>, grid: Res<Grid>, showing: Res<Showing>, mut redraw: MessageWriter<RequestRedraw>) {
    let now = (grid.history().revisions, grid.history().edits);
    if showing.panel != Some(Panel::Census) {
        *count = Count::default();
        return;
    }
    if count.seen.is_none_or(|seen| seen.1 != now.1 || seen != now && count.task.is_none()) {
        let limits = Limits { largest_start: MOST_CELLS, ..Limits::default() };
        (count.task, count.seen) = (Some(analysis::census_now(&grid.board().pattern(), limits)), Some(now));
    }
    let Some(task) = &mut count.task else { return };
    redraw.write(RequestRedraw);
    let Some(census) = task.advance(side_budget()) else { return };
    let kind = |objects: Vec<&Object>| Kind {
        title: title_of(objects[0].apgcode(), &grid.universe().rule()),
        cells: super::pattern_of(objects[0].apgcode()).cells,
        objects: objects.into_iter().cloned().collect(),
    };
    count.task = None;
    (count.kinds, count.summary) = match census {
        Ok(census) => {
            (analysis::by_kind(&census.objects).into_iter().take(MOST_KINDS).map(kind).collect(), summary(&census))
        }
        Err(why) => (Vec::new(), format!("It {why}.")),
    };
}

fn summary(census: &Census) -> String {
    let (objects, generation) = (census.objects.len() as u128, grouped(census.generation.into()));
    match (objects, census.other_cells) {
        (_, 0) => format!("{} at generation {generation}.", counted(objects, "object")),
        (0, _) => format!("No object can be made out at generation {generation}."),
        (_, others) => {
            format!("{} and {} at generation {generation}.", counted(objects, "object"), counted(others, "other cell"))
        }
    }
}

fn draw(
    gui: Gui,
    (mut count, mut identifying): (ResMut<Count>, ResMut<Identifying>),
    (outlook, mut on_settling): (Res<Outlook>, ResMut<OnSettling>),
    (grid, mut playback): (Res<Grid>, ResMut<Playback>),
    mut looks: MessageWriter<Look>,
) {
    let now = grid.universe().generation();
    gui.drawer(Panel::Census, |ui| {
        ui.horizontal(|ui| [Action::Identify, Action::Labels].map(|action| gui.button(ui, action)));
        identify::show(ui, &gui, &mut identifying);
        if let Some(generation) = settling::show(ui, &outlook, &mut on_settling, now) {
            playback.seek(generation, &grid);
        }
        ui.separator();
        ui.weak(if count.summary.is_empty() { "Counting…" } else { &count.summary });
        if let Some(object) = kinds(ui, &gui, &count) {
            looks.write(Look::At(object.reach_at(now).grown(SURROUNDINGS)));
            count.clicks += 1;
        }
    });
}

/// Gives the object to fly to, if a kind was clicked.
fn kinds(ui: &mut Ui, gui: &Gui, count: &Count) -> Option<Object> {
    ui.spacing_mut().item_spacing.y = 0.0;
    let mut clicked = None;
    for Kind { title, cells, objects } in &count.kinds {
        let (frame, response) = gui.picture_row(ui, [title, objects[0].apgcode()], ROW, 56.0);
        gui.thumbnail(ui, frame, cells, None);
        let (number, place) = (grouped(objects.len() as u128), response.rect.right_center() - egui::vec2(8.0, 0.0));
        ui.painter().text(
            place,
            egui::Align2::RIGHT_CENTER,
            &number,
            egui::FontId::proportional(16.0),
            ui.visuals().text_color(),
        );
        if gui.named(response, &format!("{number} × {title}")).on_hover_text("Fly to one").clicked() {
            clicked = Some(objects[count.clicks % objects.len()].clone());
        }
    }
    clicked
}
