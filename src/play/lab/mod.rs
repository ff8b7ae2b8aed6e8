//! The classroom lab: a small world with numbered rows and columns, typed cells, and a verdict on what they become.
//!
//! The terminal and the game both do the lab through this module.

mod entry;
mod exercises;
mod trial;
mod world;

pub use entry::Entry;
pub use exercises::{EXERCISES, Exercise};
pub use trial::{LabError, Trial, write_introduction};
pub use world::{Place, World};
