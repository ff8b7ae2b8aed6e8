//! The engines that compute generations, and the choice between them.
//!
//! To add an engine, give it a folder here with a type that implements [`Stepper`], a name in [`Engine`], and a line
//! in [`ENGINES`]. The [`Driver`] runs the engines that take a universe's rule and world, and [`choice`] picks among
//! them.

mod choice;
mod driver;
mod hashlife;
mod kernel;
mod raw;
mod stepper;
#[cfg(test)]
mod tests;
mod tiles;

pub(super) use driver::Driver;
use stepper::EngineKind;
#[cfg(doc)]
use stepper::Stepper;

/// Every engine. A run begins on the first that takes its rule and world, unless another asks to begin.
#[rustfmt::skip]
const ENGINES: &[EngineKind] = &[
    EngineKind::of::<tiles::Tiles>(Engine::Tiles),
    EngineKind::of::<hashlife::HashLife>(Engine::HashLife),
];

/// A way to compute generations. All give the same cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Whichever of the others is making the best progress.
    #[default]
    Auto,
    /// Bit-packed tiles: best for chaos.
    Tiles,
    /// A quadtree that remembers the future of its parts: best for regular patterns. It needs an unbounded world;
    /// bounded ones run on tiles.
    HashLife,
}
