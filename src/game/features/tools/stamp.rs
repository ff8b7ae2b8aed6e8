//! The stamp: a pattern that follows the pointer, and that each click puts down.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use egui_phosphor::regular as icon;

use super::selection::TURNS;
use crate::editing::{Edit, Stamp, StampMode};
use crate::game::base::{
    Action, CANCEL, CancelOrder, Gui, Layer, Mode, Notice, Notify, OnCancel, Permission, Section, Stage,
};
use crate::game::board::{
    ActiveTool, AddTool, DRAW, Drag, DragPhase, Editor, Ghost, PickUp, Pointer, Tool, UseTool, Viewport, using,
};

pub(super) const STAMP: Tool = Tool::new(Action::new("stamp", icon::STAMP, "Stamp", Section::Paint)).hovering();
const MODES: [(StampMode, &str, &str); 3] = [
    (StampMode::Or, icon::UNITE_SQUARE, "Or: add the stamp's cells"),
    (StampMode::Xor, icon::EXCLUDE_SQUARE, "Xor: flip the cells under it"),
    (StampMode::Replace, icon::SUBTRACT_SQUARE, "Replace: empty its box first"),
];

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(HeldStamp { stamp: None, mode: StampMode::Or, tool_before: DRAW });
    app.add_hidden_tool(STAMP, put_down).add_observer(pick_up).add_observer(drop_for_another_tool);
    app.on_cancel(CancelOrder::Stamp, put_away);
    app.add_systems(Update, show_ghost.run_if(using(STAMP)).after(Stage::Camera).before(Stage::Mirror));
    app.add_systems(EguiPrimaryContextPass, options.run_if(using(STAMP)).in_set(Layer::Bars));
}

#[derive(Resource)]
pub(super) struct HeldStamp {
    pub stamp: Option<Stamp>,
    mode: StampMode,
    /// The tool to go back to.
    tool_before: Tool,
}

fn pick_up(
    picked: On<PickUp>,
    tool: Res<ActiveTool>,
    mode: Res<State<Mode>>,
    mut held: ResMut<HeldStamp>,
    mut editor: Editor,
) {
    let (pattern, running) = (&picked.0, editor.universe().rule());
    if !mode.allows(Some(Permission::Edit)) {
        return editor.commands.trigger(Notice::error(mode.refusal));
    } else if pattern.cells.is_empty() {
        return editor.commands.inform("That pattern has no live cells");
    } else if pattern.rule != running {
        editor.commands.inform(format!("This pattern is meant for {}, and the board runs {running}", pattern.rule));
    }
    editor.commands.inform("Click the board to place it");
    if tool.get() != STAMP {
        held.tool_before = tool.get();
    }
    held.stamp = Some(Stamp::new(pattern.cells.clone(), pattern.rule));
    editor.selection.0 = None;
    editor.commands.trigger(UseTool(STAMP));
}

fn put_down(In(drag): In<Drag>, held: Res<HeldStamp>, mut editor: Editor) {
    let Some(stamp) = held.stamp.as_ref().filter(|_| drag.phase == DragPhase::End) else { return };
    if let Some(cells) = editor.commands.report(stamp.at(drag.to)) {
        editor.apply(Edit::Stamp { cells, mode: held.mode });
    }
}

fn put_away(held: Res<HeldStamp>, mut commands: Commands) -> bool {
    held.stamp.as_ref().inspect(|_| commands.trigger(UseTool(held.tool_before))).is_some()
}

fn drop_for_another_tool(tool: On<UseTool>, mut held: ResMut<HeldStamp>, mut ghost: ResMut<Ghost>) {
    if tool.0 != STAMP && held.stamp.take().is_some() {
        ghost.0 = None;
    }
}

fn show_ghost(held: Res<HeldStamp>, pointer: Res<Pointer>, viewport: Res<Viewport>, mut ghost: ResMut<Ghost>) {
    let place = |(stamp, point): (&Stamp, _)| (stamp.cells().clone(), viewport.cell_at(point));
    ghost.0 = held.stamp.as_ref().zip(pointer.position).map(place);
}

fn options(gui: Gui, mut held: ResMut<HeldStamp>, mut editor: Editor) {
    gui.tool_options(|ui| {
        gui.icon_buttons(ui, TURNS.map(|(action, _)| action));
        for (mode, glyph, label) in MODES {
            if gui.icon(ui, glyph, label, held.mode == mode).clicked() {
                held.mode = mode;
            }
        }
        if let Some(rule) = held.stamp.as_ref().map(Stamp::rule).filter(|&rule| rule != editor.universe().rule()) {
            let response = gui.flat_button(ui, icon::WARNING, "Use its rule");
            if gui.named(response.on_hover_text(format!("Run the board under {rule}")), "Use its rule").clicked() {
                editor.apply(Edit::SetRule(rule));
            }
        }
        gui.named(gui.asks(gui.flat_button(ui, icon::CHECK, "Done"), CANCEL), "Done");
    });
}
