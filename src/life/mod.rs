//! Rules, worlds and the universe that runs them.

mod bitmap;
mod geometry;
#[doc(hidden)]
pub mod reference;
mod rule;
mod topology;

pub use bitmap::Bitmap;
pub use geometry::{COORDINATE_LIMIT, Cell, GENERATION_LIMIT, Orientation, Rect};
pub use rule::{Preset, Rule, RuleError, parse_rule};
pub use topology::{Surface, Topology};
