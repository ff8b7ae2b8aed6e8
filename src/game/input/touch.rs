//! Fingers: one works the tool, two pan and pinch. The first finger of a pinch lands early and wanders, so a press
//! is held back until the finger has clearly moved or lifted, and a second finger abandons the stroke.

use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use bevy::window::WindowEvent;
use bevy_egui::egui::Pos2;

use super::Grip;
use super::{Gesture, Panels, Pointer};
use crate::game::layout::Layout;

/// Points that a finger may wander and still be tapping.
const SLOP: f32 = 8.0;

#[derive(Default)]
pub(super) struct Hand {
    /// The fingers that landed on the board, and where they are.
    fingers: Vec<(u64, Pos2)>,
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
    mut events: MessageReader<WindowEvent>,
    mut hand: Local<Hand>,
    mut panels: Panels,
    (layout, grip): (Res<Layout>, Res<Grip>),
    mut pointer: ResMut<Pointer>,
    mut gestures: MessageWriter<Gesture>,
) {
    for event in events.read() {
        let WindowEvent::TouchInput(touch) = event else { continue };
        let at = layout.screen_from_window(touch.position);
        let finger = hand.fingers.iter().position(|&(id, _)| id == touch.id);
        gestures.write_batch(match (touch.phase, finger) {
            (TouchPhase::Started, None) if panels.cover(at) => hand.switch_to(Doing::Panning),
            (TouchPhase::Started, None) => hand.land(touch.id, at, grip.pans),
            (TouchPhase::Moved, Some(finger)) => hand.slide(finger, at),
            (TouchPhase::Ended, Some(finger)) => hand.lift(finger, true),
            (TouchPhase::Canceled, Some(finger)) => hand.lift(finger, false),
            _ => continue,
        });
        // A finger cannot hover, so the inspector and a stamp stay where it last was.
        pointer.position = (grip.hovers || hand.fingers.len() == 1).then_some(at);
    }
}

impl Hand {
    fn land(&mut self, id: u64, at: Pos2, tool_pans: bool) -> Vec<Gesture> {
        self.fingers.push((id, at));
        let next = if self.fingers.len() > 1 || tool_pans { Doing::Panning } else { Doing::Waiting { start: at } };
        self.switch_to(next)
    }

    fn switch_to(&mut self, next: Doing) -> Vec<Gesture> {
        match std::mem::replace(&mut self.doing, next) {
            Doing::Dragging => vec![Gesture::Abandon],
            _ => vec![],
        }
    }

    fn slide(&mut self, finger: usize, to: Pos2) -> Vec<Gesture> {
        let from = std::mem::replace(&mut self.fingers[finger].1, to);
        match (&mut self.doing, &self.fingers[..]) {
            (&mut Doing::Waiting { start }, _) if start.distance(to) > SLOP => {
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

    fn lift(&mut self, finger: usize, on_purpose: bool) -> Vec<Gesture> {
        self.fingers.remove(finger);
        match std::mem::take(&mut self.doing) {
            Doing::Waiting { start } if on_purpose => vec![Gesture::Press(start), Gesture::Release],
            Doing::Dragging => vec![if on_purpose { Gesture::Release } else { Gesture::Abandon }],
            _ => vec![],
        }
    }
}
