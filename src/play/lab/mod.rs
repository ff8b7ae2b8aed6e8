//! The classroom lab: a small world with numbered rows and columns, typed cells, and a verdict on what they become.
//!
//! The terminal and the game both do the lab through this module.

mod exercises;
mod run;
mod typed;
mod world;

pub use exercises::{EXERCISES, Exercise};
pub use run::{LabError, LabRun, write_introduction};
pub use typed::TypedCells;
pub use world::{Place, World};
