//! The rule panel: a text box, birth and survival toggles, and the well-known rules.

use bevy::prelude::*;
use bevy_egui::egui::{Button, Ui, vec2};
use egui_phosphor::regular as icon;

use super::placing::{change_world, outline, warn_of_loss};
use crate::editing::Edit;
use crate::game::base::{
    Action, AddAction, AddPanel, Gui, Layout, MenuGroup, Panel, Permission, Place, Section, was_entered,
};
use crate::game::board::{Editor, Grid, Viewport};
use crate::life::{Rule, Topology, parse_rule};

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

fn draw(InMut(ui): InMut<Ui>, gui: Gui, mut editor: Editor, viewport: Res<Viewport>, mut draft: Local<Draft>) {
    let rule = editor.universe().rule();
    if draft.1 != Some(rule) {
        *draft = Draft(rule.to_string(), Some(rule));
    }
    let typed = typed(ui, &gui, &mut draft.0, &editor, &viewport);
    let mut chosen = typed.or(toggles(ui, &gui, rule).map(|rule| (rule, None)));
    gui.section(ui, "Well-known rules");
    for preset in Rule::presets() {
        if gui
            .row(ui, &format!("{} · {}", preset.name, preset.rule), preset.about, rule.name() == Some(preset.name))
            .clicked()
        {
            chosen = parse_rule(preset.rule).ok();
        }
    }
    if let Some((rule, world)) = chosen {
        // A rule that is typed with its world is one step to undo.
        editor.begin();
        editor.add(Edit::SetRule(rule));
        if let Some(world) = world.filter(|&world| world != editor.universe().topology()) {
            change_world(&mut editor, world);
        }
        editor.commit();
    }
}

fn typed(
    ui: &mut Ui,
    gui: &Gui,
    text: &mut String,
    grid: &Grid,
    viewport: &Viewport,
) -> Option<(Rule, Option<Topology>)> {
    let entered = was_entered(&gui.named(gui.text_box(ui, text, "B3/S23, or a name"), "Rule as text"));
    let universe = grid.universe();
    match parse_rule(text) {
        Err(error) => gui.mistake(ui, error.cause()),
        Ok((rule, world)) if rule != universe.rule() || world.is_some_and(|world| world != universe.topology()) => {
            if let Some(world) = world.filter(|&world| world != universe.topology()) {
                warn_of_loss(ui, gui, grid, world);
                outline(gui, viewport, grid, world);
            }
            if gui.main_button(ui, "Use this rule").clicked() || entered {
                return Some((rule, world));
            }
        }
        Ok(_) => {}
    }
    None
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
