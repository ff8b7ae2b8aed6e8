//! The soup search's panel: its progress, a gallery of finds with the rarest first, and the longest-lived soups.

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, DragValue, Ui};

use crate::analysis::{Findings, Search, Soup, title_of};
use crate::count::{counted, grouped};
use crate::editing::Edit;
use crate::game::Frame;
use crate::game::action::Panel;
use crate::game::grid::Grid;
use crate::game::layout::showing;
use crate::game::simulation::side_budget;
use crate::game::ui::{Gui, Layer};
use crate::job::Job;

const SIZES: [(u64, &str); 4] = [(100, "100"), (1000, "1,000"), (10_000, "10,000"), (1_000_000, "1,000,000")];
const ROW: f32 = 60.0;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Hunt { soups: 10_000, seed: 1, ..default() }).add_systems(Update, work.in_set(Frame::Mirror));
    app.add_systems(EguiPrimaryContextPass, draw.run_if(showing(Panel::Search)).in_set(Layer::Panels));
}

#[derive(Resource, Default)]
struct Hunt {
    soups: u64,
    seed: u32,
    search: Option<Search>,
    worker: Option<Job<()>>,
    shows_lifespans: bool,
}

/// The search goes on while the player looks at a find, until it is done or stopped.
fn work(mut hunt: ResMut<Hunt>, mut redraw: MessageWriter<RequestRedraw>) {
    if hunt.worker.is_some() {
        hunt.worker.take_if(|worker| worker.advance(side_budget()).is_some());
        redraw.write(RequestRedraw);
    }
}

fn draw(gui: Gui, mut hunt: ResMut<Hunt>, mut grid: ResMut<Grid>) {
    gui.fixed_drawer(Panel::Search, |ui| {
        controls(ui, &gui, &mut hunt, &grid);
        let Some(search) = hunt.search.clone() else {
            ui.weak("Runs random 16 by 16 soups under the board's rule until they settle, and shows what they leave. A click on a find opens the soup that made it.");
            return;
        };
        search.with_findings(|findings| {
            let unsettled = Some(findings.unsettled().0).filter(|&count| count > 0).map(|count| format!(" · {} never settled", grouped(count.into())));
            ui.weak(format!("{} · {}{}", counted(findings.soups().into(), "soup"), counted(findings.objects().len() as u128, "kind"), unsettled.unwrap_or_default()));
            gui.choice(ui, &mut hunt.shows_lifespans, &[(false, "Rarest finds"), (true, "Longest-lived")]);
            ui.spacing_mut().item_spacing.y = 0.0;
            if let Some(soup) = gallery(ui, &gui, findings, hunt.shows_lifespans) {
                grid.apply(Edit::Open(soup.pattern(findings.rule())));
            }
        });
    });
}

fn controls(ui: &mut Ui, gui: &Gui, hunt: &mut Hunt, grid: &Grid) {
    if let Some(search) = hunt.search.as_ref().filter(|_| hunt.worker.is_some()) {
        let share = search.with_findings(Findings::soups) as f32 / hunt.soups as f32;
        ui.horizontal(|ui| {
            hunt.worker.take_if(|_| ui.button("Stop").clicked());
            gui.progress(ui, share);
        });
        return;
    }
    gui.choice(ui, &mut hunt.soups, &SIZES);
    ui.horizontal(|ui| {
        if gui.main_button(ui, "Search soups").clicked() {
            let search = Search::new(grid.universe().rule(), hunt.seed.into(), 0..hunt.soups);
            (hunt.worker, hunt.search) = (Some(search.worker()), Some(search));
        }
        ui.add(DragValue::new(&mut hunt.seed).prefix("Seed ")).on_hover_text("Another seed gives other soups");
    });
}

/// Gives the soup that was clicked.
fn gallery(ui: &mut Ui, gui: &Gui, findings: &Findings, shows_lifespans: bool) -> Option<Soup> {
    let (finds, longest, rule) = (findings.objects(), findings.longest(), findings.rule());
    let unsettled = findings.unsettled().1;
    let row = |index: usize| match longest.get(index) {
        _ if !shows_lifespans => {
            let find = finds[finds.len() - 1 - index];
            let detail = format!("{} found · {}", grouped(find.count.into()), find.apgcode);
            (title_of(&find.apgcode, &rule), detail, super::pattern_of(&find.apgcode), find.soup)
        }
        Some(life) => {
            (counted(life.generations.into(), "generation"), life.soup.to_string(), life.soup.pattern(rule), life.soup)
        }
        None => {
            let soup = unsettled[index - longest.len()];
            ("Never settled".into(), soup.to_string(), soup.pattern(rule), soup)
        }
    };
    let (mut clicked, rows) = (None, if shows_lifespans { longest.len() + unsettled.len() } else { finds.len() });
    let list = egui::ScrollArea::vertical().id_salt(shows_lifespans).auto_shrink(false).min_scrolled_height(0.0);
    list.show_rows(ui, ROW, rows, |ui, seen| {
        for (title, detail, pattern, soup) in seen.map(row) {
            let (frame, response) = gui.picture_row(ui, [&title, &detail], ROW, 0.0);
            gui.thumbnail(ui, frame, &pattern.cells, None);
            clicked =
                clicked.or(response.on_hover_text(format!("Open soup {}", soup.number)).clicked().then_some(soup));
        }
    });
    clicked
}
