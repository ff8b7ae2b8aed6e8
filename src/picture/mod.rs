//! A view of a universe as pixels; PNG, GIF and SVG.
//!
//! ```text
//! Pattern + Request --> Survey (how many frames, how far they reach) --> Canvas --> raster --> PNG, GIF
//!                                                                              \--> svg
//! ```

mod canvas;
mod job;
mod palette;
mod raster;
mod request;
mod survey;
mod svg;

pub use canvas::Canvas;
pub use job::{Job, Picture};
pub use palette::{Palette, Rgb, Theme, mix};
pub use request::{Kind, PictureError, Request};

/// The logo's cells.
pub const BOAT: [(u32, u32); 5] = [(0, 0), (1, 0), (0, 1), (2, 1), (1, 2)];
