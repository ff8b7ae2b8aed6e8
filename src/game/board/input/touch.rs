//! Fingers: one works the tool, two pan and pinch. The first finger of a pinch lands early and wanders, so a press
//! is held back until the finger has clearly moved or lifted, and a second finger abandons the stroke.

use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use bevy_egui::egui::Pos2;

use super::Controls;
use super::mouse::Mouse;
use crate::game::base::Layout;
use crate::game::board::{ActiveTool, Gesture, Pointer};

/// Points that a finger may wander and still be tapping.
const SLOP: f32 = 8.0;

#[derive(Default)]
pub(super) struct Hand {
    /// The fingers that landed on the board, and where they are.
    fingers: Vec<(u64, Pos2)>,
    /// The fingers that landed on a control.
    on_controls: Vec<u64>,
    doing: Doing,
}

#[derive(Clone, Copy, Default)]
enum Doing {
    /// Also what the last finger of a pinch does, until it lifts.
    #[default]
    Panning,
    Waiting {
        start: Pos2,
    },
    Dragging,
}

pub(super) fn read(
    In(touch): In<TouchInput>,
    mut hand: Local<Hand>,
    mut controls: Controls,
    layout: Res<Layout>,
    tool: Res<ActiveTool>,
    mut mouse: ResMut<Mouse>,
    mut commands: Commands,
) {
    if std::mem::take(&mut mouse.is_present) {
        commands.insert_resource(Pointer { position: None });
    }
    let at = layout.screen_from_window(touch.position);
    let finger = hand.fingers.iter().position(|&(id, _)| id == touch.id);
    let gestures = match (touch.phase, finger) {
        (TouchPhase::Started, None) if controls.cover(at) => hand.land_on_control(touch.id),
        (TouchPhase::Started, None) => hand.land(touch.id, at, tool.get().pans),
        (TouchPhase::Moved, Some(finger)) => hand.slide(finger, at),
        (TouchPhase::Ended, Some(finger)) => hand.lift(finger),
        (TouchPhase::Canceled, Some(finger)) => hand.cancel(finger),
        (TouchPhase::Ended | TouchPhase::Canceled, None) => return hand.on_controls.retain(|&id| id != touch.id),
        _ => return,
    };
    gestures.into_iter().for_each(|gesture| commands.trigger(gesture));
    if !hand.on_controls.contains(&touch.id) {
        // A finger cannot hover, so the inspector and a stamp stay where it last was.
        commands.insert_resource(Pointer { position: (tool.get().hovers || hand.fingers.len() == 1).then_some(at) });
    }
}

impl Hand {
    fn land(&mut self, id: u64, at: Pos2, tool_pans: bool) -> Vec<Gesture> {
        let is_alone = self.fingers.is_empty() && self.on_controls.is_empty();
        self.fingers.push((id, at));
        self.abandon_for(if is_alone && !tool_pans { Doing::Waiting { start: at } } else { Doing::Panning })
    }

    fn land_on_control(&mut self, id: u64) -> Vec<Gesture> {
        self.on_controls.push(id);
        self.abandon_for(Doing::Panning)
    }

    fn slide(&mut self, finger: usize, to: Pos2) -> Vec<Gesture> {
        let from = std::mem::replace(&mut self.fingers[finger].1, to);
        match (self.doing, &self.fingers[..]) {
            (Doing::Waiting { start }, _) if start.distance(to) > SLOP => {
                self.doing = Doing::Dragging;
                vec![Gesture::Press(start), Gesture::Drag(to)]
            }
            (Doing::Dragging, _) => vec![Gesture::Drag(to)],
            (Doing::Panning, [_]) => vec![Gesture::Pan(to - from)],
            (Doing::Panning, [first, second, ..]) if finger < 2 => {
                let other = if finger == 0 { second.1 } else { first.1 };
                let factor = f64::from(other.distance(to).max(SLOP) / other.distance(from).max(SLOP));
                vec![Gesture::Pan((to - from) / 2.0), Gesture::Pinch { about: other.lerp(to, 0.5), factor }]
            }
            _ => vec![],
        }
    }

    fn lift(&mut self, finger: usize) -> Vec<Gesture> {
        self.fingers.remove(finger);
        match std::mem::take(&mut self.doing) {
            Doing::Waiting { start } => vec![Gesture::Press(start), Gesture::Release],
            Doing::Dragging => vec![Gesture::Release],
            Doing::Panning => vec![],
        }
    }

    /// The system has taken the touch for itself.
    fn cancel(&mut self, finger: usize) -> Vec<Gesture> {
        self.fingers.remove(finger);
        self.abandon_for(Doing::Panning)
    }

    /// Abandons the stroke, if there is one, and does `next`.
    fn abandon_for(&mut self, next: Doing) -> Vec<Gesture> {
        match std::mem::replace(&mut self.doing, next) {
            Doing::Dragging => vec![Gesture::Abandon],
            _ => vec![],
        }
    }
}
