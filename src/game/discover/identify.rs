//! Says what the selection, or the whole board, is.

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_egui::egui::{self, RichText, Ui};

use crate::analysis::{self, Identity, Limits};
use crate::count::grouped;
use crate::game::Frame;
use crate::game::action::{Action, Panel, asked};
use crate::game::grid::{Grid, is_news};
use crate::game::layout::Showing;
use crate::game::simulation::side_budget;
use crate::game::tools::Tools;
use crate::game::ui::{Gui, colour, strong};
use crate::job::Job;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Identifying>();
    app.add_systems(Update, (work, begin.run_if(asked(Action::Identify))).chain().in_set(Frame::Mirror));
}

#[derive(Resource, Default)]
pub(super) enum Identifying {
    #[default]
    Nothing,
    Working(Job<Identity>),
    Known(Identity),
}

fn begin(grid: Res<Grid>, tools: Res<Tools>, mut identifying: ResMut<Identifying>, mut showing: ResMut<Showing>) {
    let mut pattern = grid.board().pattern();
    pattern.cells = tools.selection.map_or(pattern.cells.clone(), |area| pattern.cells.cropped(area));
    *identifying = Identifying::Working(analysis::identify(&pattern, Limits::default()));
    showing.panel = Some(Panel::Census);
}

fn work(
    mut identifying: ResMut<Identifying>,
    (grid, mut edits): (Res<Grid>, Local<u64>),
    showing: Res<Showing>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    if is_news(grid.history().edits, &mut edits) || showing.panel != Some(Panel::Census) {
        *identifying = Identifying::Nothing;
    }
    if let Identifying::Working(task) = &mut *identifying {
        if let Some(identity) = task.advance(side_budget()) {
            *identifying = Identifying::Known(identity);
        }
        redraw.write(RequestRedraw);
    }
}

/// Its part of the census panel.
pub(super) fn show(ui: &mut Ui, gui: &Gui, identifying: &mut Identifying) {
    match identifying {
        Identifying::Nothing => {}
        Identifying::Working(task) => {
            let text = format!("At generation {}…", grouped(task.progress().generation().into()));
            if ui.horizontal(|ui| (ui.button("Cancel").clicked(), ui.weak(text))).inner.0 {
                *identifying = Identifying::Nothing;
            }
        }
        Identifying::Known(identity) => {
            gui.card().fill(colour(gui.palette().raised)).show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.spacing_mut().item_spacing.y = 4.0;
                identity.name.map(|name| ui.label(strong(name)));
                ui.label(identity.describe());
                if let Some(apgcode) = &identity.apgcode {
                    ui.add(egui::Label::new(RichText::new(apgcode).small().weak()).selectable(true));
                }
            });
        }
    }
}
