//! The drawer: a title, tabs, and room for the panel that is showing.

use bevy::ecs::system::SystemId;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{Button, ScrollArea, Ui, vec2};

use crate::game::base::{Gui, Layer, Panel, Panels};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, open.pipe(fill).in_set(Layer::Drawer));
}

struct OpenDrawer {
    ui: Ui,
    panel: Panel,
    draw: SystemId<InMut<'static, Ui>>,
}

fn open(gui: Gui, panels: Res<Panels>) -> Option<OpenDrawer> {
    let panel = gui.showing.panel?;
    let mut ui = gui.fixed_card("drawer", gui.layout.drawer, vec2(12.0, 8.0));
    if gui.heading(&mut ui, panel.tabs.map_or(panel.action.label, |tabs| tabs.title)) {
        gui.ask(panel.action);
    }
    if panel.tabs.is_some() {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for other in panels.all().filter(|other| other.tabs == panel.tabs) {
                let response = ui.add(Button::new(other.action.label).selected(other == panel));
                if gui.explain(response, other.action).clicked() && other != panel {
                    gui.ask(other.action);
                }
            }
        });
        ui.separator();
    }
    Some(OpenDrawer { ui, panel, draw: panels.system(panel)? })
}

fn fill(In(drawer): In<Option<OpenDrawer>>, world: &mut World) {
    let Some(OpenDrawer { mut ui, panel, draw }) = drawer else { return };
    let mut draw = |ui: &mut Ui| world.run_system_with(draw, ui);
    let drawn = ui.push_id(panel.action.id, |ui| match panel.scrolls {
        true => ScrollArea::vertical().auto_shrink(false).show(ui, draw).inner,
        false => draw(ui),
    });
    if let Err(error) = drawn.inner {
        error!("the panel {} cannot be drawn: {error}", panel.action.id);
    }
}
