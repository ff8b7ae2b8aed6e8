//! Conway's Game of Life: exact, quick engines and the Life community's file formats.
//!
//! [`life`] holds the [`Universe`](life::Universe) and what it is made from; [`formats`] turns files into patterns
//! and back.

pub mod formats;
pub mod life;

// The modules below serve the `lifeboat` program, its tests and its benchmarks. They are not part of the library's
// interface and may change in any release.
#[doc(hidden)]
pub mod analysis;
#[doc(hidden)]
pub mod catalog;
#[doc(hidden)]
#[cfg(not(target_arch = "wasm32"))]
pub mod cli;
#[doc(hidden)]
pub mod count;
#[doc(hidden)]
#[cfg(not(target_arch = "wasm32"))]
pub mod disk;
#[doc(hidden)]
pub mod editing;
#[doc(hidden)]
#[cfg(feature = "game")]
pub mod game;
#[doc(hidden)]
pub mod lab;
#[doc(hidden)]
pub mod picture;
#[doc(hidden)]
pub mod puzzles;
#[doc(hidden)]
pub mod store;
