//! A view of a universe as pixels; PNG, GIF and SVG.

mod palette;

pub use palette::{Palette, Rgb, Theme, mix};
