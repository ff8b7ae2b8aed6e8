//! Rules, worlds and the universe that runs them.

mod bitmap;
mod driver;
mod geometry;
mod hashlife;
mod kernel;
mod limits;
mod raw;
#[doc(hidden)]
pub mod reference;
mod rule;
mod snapshot;
mod stepper;
#[cfg(test)]
mod tests;
mod tiles;
mod topology;
mod universe;

pub use bitmap::Bitmap;
pub use geometry::{COORDINATE_LIMIT, Cell, GENERATION_LIMIT, Orientation, Rect};
pub use limits::{Budget, Engine, Limit, Options};
pub use rule::{Preset, Rule, RuleError, parse_rule};
pub(crate) use snapshot::{
    BLOCK_LEVEL, BLOCK_SIDE, Block, PLANE_LEVEL, SquareBuilder, SquareVisitor, ones, visit_squares,
};
pub use snapshot::{Blend, Snapshot, SnapshotBuilder, View};
pub use topology::{Surface, Topology};
pub use universe::Universe;
