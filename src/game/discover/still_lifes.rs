//! The gallery of every strict still life with a given number of cells.

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Ui};

use crate::analysis::{StillLifes, title_of};
use crate::count::counted;
use crate::game::Frame;
use crate::game::action::Panel;
use crate::game::layout::{Showing, showing};
use crate::game::simulation::side_budget;
use crate::game::tools::PickUp;
use crate::game::ui::{Gui, Layer};
use crate::life::Rule;

const SIZES: std::ops::RangeInclusive<usize> = 4..=18;
const FIRST_SIZE: usize = 8;
const COLUMNS: usize = 4;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Gallery::of(FIRST_SIZE)).add_systems(Update, work.in_set(Frame::Mirror));
    app.add_systems(EguiPrimaryContextPass, draw.run_if(showing(Panel::StillLifes)).in_set(Layer::Panels));
}

#[derive(Resource)]
struct Gallery {
    cells: usize,
    search: StillLifes,
    job: crate::job::Job<()>,
    is_done: bool,
    is_stopped: bool,
}

impl Gallery {
    fn of(cells: usize) -> Self {
        let search = StillLifes::new(cells).expect("every size on offer can be searched");
        Self { cells, job: search.job(), search, is_done: false, is_stopped: false }
    }
}

fn work(mut gallery: ResMut<Gallery>, showing: Res<Showing>, mut redraw: MessageWriter<RequestRedraw>) {
    if showing.panel == Some(Panel::StillLifes) && !gallery.is_done && !gallery.is_stopped {
        gallery.is_done = gallery.job.advance(side_budget()).is_some();
        redraw.write(RequestRedraw);
    }
}

fn draw(gui: Gui, mut gallery: ResMut<Gallery>, mut pick_ups: MessageWriter<PickUp>) {
    gui.fixed_drawer(Panel::StillLifes, |ui| {
        let mut cells = gallery.cells;
        ui.spacing_mut().slider_width = ui.available_width() - 96.0;
        ui.add(egui::Slider::new(&mut cells, SIZES).suffix(" cells"));
        if cells != gallery.cells {
            *gallery = Gallery::of(cells);
        }
        let found = counted(gallery.search.with_found(<[_]>::len) as u128, "still life");
        if gallery.is_done {
            ui.weak(format!("Conway's Life has {found} of {cells} cells. Click one to place it."));
        } else {
            ui.horizontal(|ui| {
                gallery.is_stopped ^= ui.button(if gallery.is_stopped { "Go on" } else { "Stop" }).clicked();
                ui.weak(format!("{found} so far"));
                gui.progress(ui, gallery.job.progress().share().unwrap_or(0.0));
            });
        }
        let found = gallery.search.with_found(<[_]>::to_vec);
        let codes: Vec<&str> = found.iter().map(String::as_str).collect();
        pick_ups.write_batch(pictures(ui, &gui, &codes).map(|code| PickUp(super::pattern_of(code))));
    });
}

/// Gives the one that was clicked.
fn pictures<'a>(ui: &mut Ui, gui: &Gui, codes: &[&'a str]) -> Option<&'a str> {
    let (mut clicked, side) = (None, ((ui.available_width() - 8.0) / COLUMNS as f32).floor().clamp(16.0, 96.0));
    ui.spacing_mut().item_spacing = egui::Vec2::ZERO;
    let list = egui::ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
    list.show_rows(ui, side, codes.len().div_ceil(COLUMNS), |ui, seen| {
        for row in codes.chunks(COLUMNS).take(seen.end).skip(seen.start) {
            ui.horizontal(|ui| {
                for &code in row {
                    let (frame, response) = gui.tile(ui, egui::Vec2::splat(side), code, false);
                    gui.thumbnail(ui, frame.expand(3.0), &super::pattern_of(code).cells, None);
                    let response = response.on_hover_text(format!("{}\n{code}", title_of(code, &Rule::LIFE)));
                    clicked = clicked.or(response.clicked().then_some(code));
                }
            });
        }
    });
    clicked
}
