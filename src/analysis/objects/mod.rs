//! Divides a board into still lifes, oscillators and spaceships, and names them.
//!
//! ```text
//! cells --separate--> clusters --recognise--> cycles --split--> objects --apgcode--> names
//! ```

pub mod apgcode;
pub mod find;
mod groups;
pub mod names;
pub mod object;
mod pairs;
pub mod recognise;
mod seams;
pub mod separate;
pub mod split;
pub mod symmetry;
