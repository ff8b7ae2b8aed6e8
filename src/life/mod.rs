//! Rules, worlds and the universe that runs them.

mod bitmap;
mod geometry;

pub use bitmap::Bitmap;
pub use geometry::{COORDINATE_LIMIT, Cell, GENERATION_LIMIT, Orientation, Rect};
