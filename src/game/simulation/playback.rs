//! Run, pause, step and seek: what the player has asked of time.

use std::time::Duration;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::game::action::Action;
use crate::game::grid::{Grid, is_news};
use crate::game::speed::{Speed, TICKS_PER_SECOND};

/// Whether time runs, how fast, and where to. Only the speed outlives the run.
#[derive(Resource, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Playback {
    pub(super) speed: Speed,
    #[serde(skip)]
    pub(super) motion: Motion,
    /// The grid's count of jumps when it was last obeyed.
    #[serde(skip)]
    jumps: u64,
}

#[derive(Clone, Copy, Default)]
pub(super) enum Motion {
    #[default]
    Paused,
    Running {
        /// Generations owed, in sixtieths.
        credit: u64,
        /// A step that a frame was too short for.
        unfinished: Option<u64>,
        /// The generation to pause at.
        stop: Option<u64>,
    },
    Seeking(Journey),
}

/// A step, a scrub or a jump that is under way.
#[derive(Clone, Copy)]
pub struct Journey {
    pub from: u64,
    pub to: u64,
    /// Game time spent so far.
    pub age: Duration,
    /// The grid's count of edits at the start: another edit cancels the journey.
    edits: u64,
}

impl Playback {
    pub fn is_running(&self) -> bool {
        matches!(self.motion, Motion::Running { .. })
    }

    /// Whether it runs, or is on the way to a generation.
    pub fn is_moving(&self) -> bool {
        !matches!(self.motion, Motion::Paused)
    }

    pub fn journey(&self) -> Option<Journey> {
        if let Motion::Seeking(journey) = self.motion { Some(journey) } else { None }
    }

    pub fn speed(&self) -> Speed {
        self.speed
    }

    pub fn set_speed(&mut self, speed: Speed) {
        self.speed = speed;
        if let Motion::Running { unfinished, .. } = &mut self.motion {
            *unfinished = None;
        }
    }

    /// Stops, on the way to a generation too.
    pub fn pause(&mut self) {
        self.motion = Motion::Paused;
    }

    /// Runs the grid as it is now.
    pub fn run(&mut self, grid: &Grid) {
        // The first generation comes with the next tick, so that the key is seen to work at any speed.
        let credit = TICKS_PER_SECOND.saturating_sub(self.speed.generations_per_second());
        self.motion = Motion::Running { credit, unfinished: None, stop: None };
        self.jumps = grid.history().jumps;
    }

    /// Has a run pause at this generation. One that is past it already goes back.
    pub(in crate::game) fn stop_at(&mut self, generation: u64, grid: &Grid) {
        match &mut self.motion {
            Motion::Running { .. } if grid.universe().generation() >= generation => self.seek(generation, grid),
            Motion::Running { stop, .. } => *stop = Some(generation),
            _ => {}
        }
    }

    /// Heads for a generation, earlier or later, as fast as the frames allow, and pauses there.
    pub fn seek(&mut self, generation: u64, grid: &Grid) {
        let (from, to) = (grid.universe().generation(), generation.max(grid.board().timeline().first()));
        self.motion = Motion::Seeking(Journey { from, to, age: Duration::ZERO, edits: grid.history().edits });
        self.jumps = grid.history().jumps;
    }

    /// Pauses if the grid has been changed in a way that ends the motion.
    pub(super) fn obey(&mut self, grid: &Grid) {
        let edited = self.journey().is_some_and(|journey| journey.edits != grid.history().edits);
        if is_news(grid.history().jumps, &mut self.jumps) || edited {
            self.pause();
        }
    }
}

pub(super) fn control(mut actions: MessageReader<Action>, mut playback: ResMut<Playback>, mut grid: ResMut<Grid>) {
    playback.bypass_change_detection().obey(&grid);
    for action in actions.read() {
        // Presses that come faster than the steps add up.
        let heading = playback.journey().map_or(grid.universe().generation(), |journey| journey.to);
        let notch = playback.speed.notch();
        match action {
            Action::RunPause if playback.is_running() => playback.pause(),
            Action::RunPause => playback.run(&grid),
            Action::Step => playback.seek(heading.saturating_add(1), &grid),
            Action::StepBack => playback.seek(heading.saturating_sub(1), &grid),
            Action::Faster => playback.set_speed(Speed::at(notch + 1)),
            Action::Slower => playback.set_speed(Speed::at(notch.saturating_sub(1))),
            _ => {}
        }
        if matches!(action, Action::RunPause | Action::Step | Action::StepBack) {
            grid.end_run();
        }
    }
}
