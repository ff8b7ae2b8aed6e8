//! The first minute: a scene is running, and one line says how to paint and run.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Id};
use bevy_egui::{EguiPrimaryContextPass, egui};
use egui_phosphor::regular as icon;

use super::Frame;
use super::action::Action;
use super::grid::Grid;
use super::input::Gesture;
use super::simulation::Playback;
use super::tools::Tools;
use super::ui::{Gui, Layer};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        follow_player.run_if(resource_exists::<Welcome>).after(Frame::Edit).before(Frame::Playback),
    );
    app.add_systems(EguiPrimaryContextPass, hint.run_if(resource_exists::<Welcome>).in_set(Layer::Bars));
}

/// Present from the first start until the player has painted and run, or has opened something else.
#[derive(Resource)]
pub(super) struct Welcome {
    scene: u64,
    painted: bool,
}

impl Welcome {
    /// Welcomes the player to the pattern that the grid holds now.
    pub(super) fn new(grid: &Grid) -> Self {
        Self { scene: grid.history().openings, painted: false }
    }
}

/// The first stroke pauses the scene, so that a shape can be finished before the rules take it apart.
fn follow_player(
    mut welcome: ResMut<Welcome>,
    mut gestures: MessageReader<Gesture>,
    mut playback: ResMut<Playback>,
    (grid, tools): (Res<Grid>, Res<Tools>),
    mut commands: Commands,
) {
    let pressed = gestures.read().filter(|gesture| matches!(gesture, Gesture::Press(_))).count() > 0;
    if grid.history().openings != welcome.scene || welcome.painted && playback.is_running() {
        commands.remove_resource::<Welcome>();
    } else if pressed && tools.tool.paints() && !welcome.painted {
        welcome.painted = true;
        playback.pause();
    }
}

fn hint(gui: Gui, welcome: Res<Welcome>) {
    /// In less room than this, the hint would meet the camera's buttons.
    const ROOMY: f32 = 760.0;
    let (free, key) = (gui.layout.free, gui.key_for(Action::RunPause).filter(|_| !gui.layout.compact));
    let run = key.unwrap_or_else(|| icon::PLAY_CIRCLE.into());
    let text = match welcome.painted {
        false => format!("Drag to paint cells  ·  {run} runs and pauses"),
        true => format!("Paused while you paint  ·  {run} runs"),
    };
    let (pivot, place) = match free.width() >= ROOMY {
        true => (Align2::CENTER_BOTTOM, free.center_bottom()),
        false => (Align2::CENTER_TOP, free.center_top() + egui::vec2(0.0, 8.0)),
    };
    egui::Area::new(Id::new("hint"))
        .pivot(pivot)
        .fixed_pos(place)
        .interactable(false)
        .show(&gui.ctx(), |ui| gui.card().show(ui, |ui| ui.add(egui::Label::new(text).extend())));
}
