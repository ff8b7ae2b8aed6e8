//! The rule panel: a text box, birth and survival toggles, and the well-known rules.

use bevy::prelude::*;
use bevy_egui::egui::{Button, Ui, vec2};
use egui_phosphor::regular as icon;

use crate::editing::Edit;
use crate::game::base::{
    Action, AddAction, AddPanel, Gui, Layout, MenuGroup, Panel, Permission, Place, Section, was_entered,
};
use crate::game::board::{Editor, Grid};
use crate::life::{Rule, parse_rule};

const RULE: Panel = Panel::new(
    Action::new("rule", icon::SLIDERS_HORIZONTAL, "Rule", Section::Explore)
        .help("Change the rule")
        .needs(Permission::ChangeRules)
        .at(&[Place::Menu(MenuGroup::Board), Place::AfterName]),
);

const LONGEST_CAPTION: usize = 18;

pub(super) fn plugin(app: &mut App) {
    app.add_panel(RULE, draw).caption_with(RULE.action, caption);
}

/// The rule's name, and its spelling too where there is room or it has no name.
fn caption(grid: Res<Grid>, layout: Res<Layout>) -> String {
    let rule = grid.universe().rule();
    let mut spelling = rule.to_string();
    if spelling.chars().count() > LONGEST_CAPTION {
        spelling = spelling.chars().take(LONGEST_CAPTION - 1).chain(['…']).collect();
    }
    match rule.name() {
        Some(name) if layout.has_wide_top_bar() => format!("{name}  {spelling}"),
        Some(name) => name.to_owned(),
        None => spelling,
    }
}

/// What is in the text box, and the rule that it was last filled from.
#[derive(Default)]
struct Draft(String, Option<Rule>);

fn draw(InMut(ui): InMut<Ui>, gui: Gui, mut editor: Editor, mut draft: Local<Draft>) {
    let rule = editor.universe().rule();
    if draft.1 != Some(rule) {
        *draft = Draft(rule.to_string(), Some(rule));
    }
    let mut edits = typed(ui, &gui, &mut draft.0, &editor);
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
    // A rule that is typed with its world is two edits, and one step to undo.
    if !edits.is_empty() {
        editor.begin();
        edits.into_iter().for_each(|edit| _ = editor.add(edit));
        editor.commit();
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
