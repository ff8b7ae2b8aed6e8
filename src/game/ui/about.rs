//! The panel that shows what a pattern's file says of it.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::{Gui, Layer, strong};
use crate::count::{counted, grouped};
use crate::game::action::{Action, Panel};
use crate::game::grid::Grid;
use crate::game::layout::showing;

/// Laying out more characters than this would cost frames.
const LONGEST_TEXT: usize = 30_000;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw.run_if(showing(Panel::About)).in_set(Layer::Panels));
}

fn draw(gui: Gui, grid: Res<Grid>) {
    let (about, universe) = (grid.board().about(), grid.universe());
    gui.drawer(Panel::About, |ui| {
        ui.label(strong(grid.name()).size(18.0));
        if let Some(author) = &about.author {
            ui.label(shortened(author.chars()));
        }
        let size = universe
            .bounds()
            .map(|bounds| format!(" in {} × {}", grouped(bounds.width.into()), grouped(bounds.height.into())));
        ui.weak(format!("{}{}", counted(universe.population(), "cell"), size.unwrap_or_default()));
        ui.weak(format!("{} · {}", universe.rule(), universe.topology().describe()));
        gui.button(ui, Action::Identify);
        if !about.comments.is_empty() {
            ui.separator();
            let lines = about.comments.iter().flat_map(|line| line.chars().chain(['\n']));
            ui.add(egui::Label::new(shortened(lines)).selectable(true));
        }
    });
}

fn shortened(mut text: impl Iterator<Item = char>) -> String {
    let start: String = text.by_ref().take(LONGEST_TEXT).collect();
    if text.next().is_some() { start + "…" } else { start }
}
