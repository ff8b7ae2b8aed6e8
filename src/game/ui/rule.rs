//! The rule panel: a text box, birth and survival toggles, and the well-known rules.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{Button, Ui, vec2};

use super::{Gui, Layer, was_entered};
use crate::editing::Edit;
use crate::game::action::Panel;
use crate::game::grid::Grid;
use crate::game::layout::showing;
use crate::life::{Rule, parse_rule};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw.run_if(showing(Panel::Rule)).in_set(Layer::Panels));
}

/// What is in the text box, and the rule that it was last filled from.
#[derive(Default)]
struct Draft(String, Option<Rule>);

fn draw(gui: Gui, mut grid: ResMut<Grid>, mut draft: Local<Draft>) {
    let rule = grid.universe().rule();
    if draft.1 != Some(rule) {
        *draft = Draft(rule.to_string(), Some(rule));
    }
    let mut edits = Vec::new();
    gui.drawer(Panel::Rule, |ui| {
        edits = typed(ui, &gui, &mut draft.0, &grid);
        edits.extend(toggles(ui, &gui, rule).map(Edit::SetRule));
        gui.section(ui, "Well-known rules");
        for preset in Rule::presets() {
            if gui
                .row(ui, &format!("{} · {}", preset.name, preset.rule), preset.about, rule.name() == Some(preset.name))
                .clicked()
            {
                edits.extend(preset.rule.parse().map(Edit::SetRule));
            }
        }
    });
    for edit in edits {
        grid.apply(edit);
    }
}

fn typed(ui: &mut Ui, gui: &Gui, text: &mut String, grid: &Grid) -> Vec<Edit> {
    let entered = was_entered(&gui.named(gui.text_box(ui, text, "B3/S23, or a name"), "Rule as text"));
    let universe = grid.universe();
    match parse_rule(text) {
        Err(error) => gui.mistake(ui, error.cause()),
        Ok((rule, world)) if rule != universe.rule() || world.is_some_and(|world| world != universe.topology()) => {
            world.into_iter().for_each(|world| super::world::warn_of_loss(ui, gui, grid, world));
            if gui.main_button(ui, "Use this rule").clicked() || entered {
                return [Edit::SetRule(rule)].into_iter().chain(world.map(Edit::SetTopology)).collect();
            }
        }
        Ok(_) => {}
    }
    Vec::new()
}

fn toggles(ui: &mut Ui, gui: &Gui, rule: Rule) -> Option<Rule> {
    let Some((mut birth, mut survival)) = rule.counts() else {
        ui.weak("In this rule it matters where the neighbours are, not only how many.");
        return None;
    };
    for (title, name, counts) in
        [("Born with so many neighbours", "Birth", &mut birth), ("Survives with so many", "Survival", &mut survival)]
    {
        gui.section(ui, title);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.spacing_mut().button_padding.x = 0.0;
            let size = vec2(((ui.available_width() + 4.0) / 9.0).floor() - 4.0, ui.spacing().interact_size.y);
            for count in 0..=rule.neighbours().count_ones() {
                let button = Button::new(count.to_string()).selected(*counts >> count & 1 == 1).min_size(size);
                let response = ui.add_enabled(count > 0 || name != "Birth", button);
                let response =
                    response.on_disabled_hover_text("A birth with no neighbours would fill the endless plane");
                *counts ^= u16::from(gui.named(response, &format!("{name} {count}")).clicked()) << count;
            }
        });
    }
    Some(rule.with_counts(birth, survival)).filter(|&changed| changed != rule)
}
