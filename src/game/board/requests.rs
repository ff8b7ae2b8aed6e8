//! Events by which one feature asks another for something. If that feature is left out, nothing answers.

use std::path::PathBuf;

use bevy::prelude::*;

use crate::formats::Pattern;
use crate::play::puzzles::Puzzle;

/// Opens a pattern or a puzzle from a file.
#[derive(Event)]
pub struct OpenFile(pub PathBuf);

/// Puts a pattern in the player's hand as a stamp.
#[derive(Event)]
pub struct PickUp(pub Pattern);

/// Begins a lesson or a puzzle.
#[derive(Event)]
pub struct StartPuzzle(pub Puzzle);

/// Shows the classroom lab's panel.
#[derive(Event)]
pub struct OpenLab;
