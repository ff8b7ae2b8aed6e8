//! Tools. The one in hand is told of each drag on the board, in cells.

use std::collections::HashMap;

use bevy::ecs::system::SystemId;
use bevy::prelude::*;

use crate::game::base::{Action, AddAction, CancelOrder, OnCancel, Place};
use crate::game::board::{DRAW, Gesture, GridChanged, Selection, Viewport};
use crate::life::Cell;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(ActiveTool { tool: DRAW, drag: None }).init_resource::<DragSystems>();
    app.add_observer(follow_gesture).add_observer(use_tool).add_observer(drop_drag_on_opening);
    app.on_cancel(CancelOrder::Drag, cancel_drag);
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tool {
    /// Takes the tool up.
    pub action: Action,
    /// Whether it works with the brush. Taking it up drops the selection.
    pub paints: bool,
    /// Whether a plain drag pans.
    pub pans: bool,
    /// Whether it shows something under the pointer without a press.
    pub hovers: bool,
}

impl Tool {
    pub const fn new(action: Action) -> Self {
        Self { action: action.at(&[Place::Rail]), paints: false, pans: false, hovers: false }
    }

    pub const fn painting(self) -> Self {
        Self { paints: true, ..self }
    }

    pub const fn panning(self) -> Self {
        Self { pans: true, ..self }
    }

    pub const fn hovering(self) -> Self {
        Self { hovers: true, ..self }
    }
}

#[derive(Clone, Copy)]
pub struct Drag {
    pub tool: Tool,
    pub phase: DragPhase,
    /// The cell that was pressed.
    pub from: Cell,
    /// The cell that the pointer has reached.
    pub to: Cell,
}

/// A drag begins, moves any number of times, and then ends or is abandoned.
#[derive(Clone, Copy, PartialEq)]
pub enum DragPhase {
    Begin,
    Move,
    End,
    Abandon,
}

#[derive(Resource)]
pub struct ActiveTool {
    tool: Tool,
    drag: Option<Drag>,
}

impl ActiveTool {
    pub fn get(&self) -> Tool {
        self.tool
    }
}

/// Takes up a tool.
#[derive(Event)]
pub struct UseTool(pub Tool);

/// A run condition: this tool is in hand.
pub fn using(tool: Tool) -> impl FnMut(Res<ActiveTool>) -> bool + Clone {
    move |active| active.tool == tool
}

#[derive(Resource, Default)]
struct DragSystems(HashMap<&'static str, SystemId<In<Drag>>>);

pub trait AddTool {
    /// Registers a tool with a button on the rail, and the system that is told of its drags.
    fn add_tool<M>(&mut self, tool: Tool, on_drag: impl IntoSystem<In<Drag>, (), M> + 'static) -> &mut Self;

    /// Registers a tool that only [`UseTool`] takes up.
    fn add_hidden_tool<M>(&mut self, tool: Tool, on_drag: impl IntoSystem<In<Drag>, (), M> + 'static) -> &mut Self;
}

impl AddTool for App {
    fn add_tool<M>(&mut self, tool: Tool, on_drag: impl IntoSystem<In<Drag>, (), M> + 'static) -> &mut Self {
        self.add_action(tool.action, move |mut commands: Commands| commands.trigger(UseTool(tool)));
        self.light_when(tool.action, using(tool)).add_hidden_tool(tool, on_drag)
    }

    fn add_hidden_tool<M>(&mut self, tool: Tool, on_drag: impl IntoSystem<In<Drag>, (), M> + 'static) -> &mut Self {
        let system = self.register_system(on_drag);
        self.world_mut().resource_mut::<DragSystems>().0.insert(tool.action.id, system);
        self
    }
}

fn follow_gesture(
    gesture: On<Gesture>,
    viewport: Res<Viewport>,
    systems: Res<DragSystems>,
    mut active: ResMut<ActiveTool>,
    mut commands: Commands,
) {
    let drag = match (*gesture, active.drag) {
        (Gesture::Press(point), None) => {
            let cell = viewport.cell_at(point);
            Drag { tool: active.tool, phase: DragPhase::Begin, from: cell, to: cell }
        }
        (Gesture::Drag(point), Some(drag)) if viewport.cell_at(point) != drag.to => {
            Drag { phase: DragPhase::Move, to: viewport.cell_at(point), ..drag }
        }
        (Gesture::Release, Some(drag)) => Drag { phase: DragPhase::End, ..drag },
        (Gesture::Abandon, Some(drag)) => Drag { phase: DragPhase::Abandon, ..drag },
        _ => return,
    };
    active.drag = matches!(drag.phase, DragPhase::Begin | DragPhase::Move).then_some(drag);
    if let Some(&system) = systems.0.get(drag.tool.action.id) {
        commands.run_system_with(system, drag);
    }
}

fn use_tool(wanted: On<UseTool>, mut active: ResMut<ActiveTool>, mut commands: Commands) {
    active.tool = wanted.0;
    if active.drag.is_some() {
        commands.trigger(Gesture::Abandon);
    }
    if wanted.0.paints {
        commands.insert_resource(Selection(None));
    }
}

/// A drag means nothing on another pattern.
fn drop_drag_on_opening(change: On<GridChanged>, active: Res<ActiveTool>, mut commands: Commands) {
    if *change == GridChanged::Opened && active.drag.is_some() {
        commands.trigger(Gesture::Abandon);
    }
}

fn cancel_drag(active: Res<ActiveTool>, mut commands: Commands) -> bool {
    active.drag.inspect(|_| commands.trigger(Gesture::Abandon)).is_some()
}
