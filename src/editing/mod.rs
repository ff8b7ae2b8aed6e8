//! Everything a player does to a board, decided without a window: edits, undo, the timeline, brushes and stamps.
//!
//! ```text
//! Stroke, Shape, Stamp --> Edit --> Board::apply --> the cells that flip --> Universe
//!                                        |                   |
//!                                     History             Timeline <-- Board::go_to --> Checkpoints
//! ```

mod board;
mod brush;
mod checkpoints;
mod costs;
mod curve;
mod edit;
mod frame;
mod history;
mod shape;
mod stamp;
#[cfg(test)]
mod tests;
mod timeline;
mod travel;

pub use board::Board;
pub use brush::{Brush, Stroke, Symmetry};
pub use curve::Sample;
pub use edit::{Edit, EditError, RegionEdit, StampMode};
pub use history::BoardId;
pub use shape::Shape;
pub use stamp::Stamp;
pub use timeline::Timeline;
