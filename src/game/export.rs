//! The panel that exports the view, the selection or the whole pattern as a picture.

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, DragValue, Ui};

use super::Frame;
use super::action::Panel;
use super::camera::Viewport;
use super::files::{Choose, file_name};
use super::grid::Grid;
use super::layout::showing;
use super::settings::Settings;
use super::simulation::side_budget;
use super::tools::Tools;
use super::ui::{Gui, Layer};
use crate::job::Job;
use crate::picture::{Picture, PictureError, PictureKind, Request, render};

const KINDS: [(PictureKind, &str); 3] =
    [(PictureKind::Png, "PNG"), (PictureKind::Svg, "SVG"), (PictureKind::Gif, "Looping GIF")];
const SCOPES: [(Scope, &str); 3] =
    [(Scope::View, "The view"), (Scope::Selection, "The selection"), (Scope::All, "Everything")];
const CELL_SIZES: [(Option<u32>, &str); 6] =
    [(None, "To suit"), (Some(1), "1"), (Some(4), "4"), (Some(8), "8"), (Some(16), "16"), (Some(32), "32")];
const USUAL_FRAMES: u32 = 60;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Export>().add_systems(Update, work.in_set(Frame::Mirror));
    app.add_systems(EguiPrimaryContextPass, draw.run_if(showing(Panel::Export)).in_set(Layer::Panels));
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Scope {
    #[default]
    View,
    Selection,
    All,
}

#[derive(Resource, Default)]
struct Export {
    request: Request,
    scope: Scope,
    /// With the name for its file.
    job: Option<(Job<Result<Picture, PictureError>>, String)>,
}

fn work(
    mut export: ResMut<Export>,
    mut grid: ResMut<Grid>,
    mut choices: MessageWriter<Choose>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let Some((mut job, name)) = export.job.take() else { return };
    match grid.or_complain(job.advance(side_budget()).transpose()) {
        Some(None) => export.job = Some((job, name)),
        Some(Some(picture)) => drop(choices.write(Choose::export(name, picture.bytes))),
        None => {}
    }
    redraw.write(RequestRedraw);
}

fn draw(
    gui: Gui,
    mut export: ResMut<Export>,
    mut grid: ResMut<Grid>,
    (tools, viewport, settings): (Res<Tools>, Res<Viewport>, Res<Settings>),
) {
    let Export { request, scope, job } = &mut *export;
    gui.fixed_drawer(Panel::Export, |ui| {
        let room = ui.available_height() - ui.spacing().interact_size.y - 16.0;
        let list = egui::ScrollArea::vertical().max_height(room).auto_shrink([false, true]);
        list.show(ui, |ui| choices(ui, &gui, request, scope));
        if let Some((running, _)) = job {
            gui.progress(ui, running.progress().share().unwrap_or(0.0));
            job.take_if(|_| ui.button("Cancel").clicked());
        } else if *scope == Scope::Selection && tools.selection.is_none() {
            ui.weak("Select some cells first.");
        } else if gui.main_button(ui, "Export").clicked() {
            let area = match scope {
                Scope::View => Some(viewport.cells_in(gui.layout.free)),
                Scope::Selection => tools.selection,
                Scope::All => None,
            };
            let started = render(
                grid.board().pattern(),
                Request { area, theme: settings.theme, ..*request },
                grid.universe().options(),
            );
            *job = grid.or_complain(started).map(|job| (job, file_name(&grid.name(), request.kind.extension())));
        }
    });
}

fn choices(ui: &mut Ui, gui: &Gui, request: &mut Request, scope: &mut Scope) {
    gui.choice(ui, &mut request.kind, &KINDS);
    gui.section(ui, "What to show");
    gui.choice(ui, scope, &SCOPES);
    gui.section(ui, "Pixels a cell");
    gui.choice(ui, &mut request.cell_size, &CELL_SIZES);
    ui.checkbox(&mut request.grid, "Grid lines");
    if request.kind == PictureKind::Gif {
        animation(ui, gui, request);
    }
}

fn animation(ui: &mut Ui, gui: &Gui, request: &mut Request) {
    gui.section(ui, "Animation");
    let mut one_period = request.frames.is_none();
    ui.checkbox(&mut one_period, "One period, if it repeats");
    request.frames = (!one_period).then_some(request.frames.unwrap_or(USUAL_FRAMES));
    ui.checkbox(&mut request.changes, "Mark births and deaths");
    let fields = [
        request.frames.as_mut().map(|frames| ("Frames", DragValue::new(frames).range(1..=Request::MOST_FRAMES))),
        Some(("Generations a frame", DragValue::new(&mut request.step).range(1..=u32::MAX))),
        Some(("Frames a second", DragValue::new(&mut request.frames_a_second).range(1..=Request::FASTEST))),
    ];
    gui.numbers(ui, fields.into_iter().flatten());
}
