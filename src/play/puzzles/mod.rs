//! Lessons and puzzles: a board, an area to paint in, a budget of changes, and a goal that the engine checks.
//!
//! ```text
//! TOML file --> Puzzle --> the player's start --> judge --> Outcome
//! ```

mod file;
mod goal;
mod judge;
mod map;
mod puzzle;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};

pub use file::{LARGEST_FILE, PuzzleError, is_puzzle, read};
pub use goal::Goal;
pub use judge::{Outcome, judge};
pub use puzzle::{Puzzle, Refusal};

static LESSON_FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/lessons");
static PUZZLE_FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/puzzles");

/// The tour that teaches the rules, in order.
pub fn lessons() -> &'static [Puzzle] {
    static LESSONS: LazyLock<Vec<Puzzle>> = LazyLock::new(|| built_in(&LESSON_FILES));
    &LESSONS
}

/// The built-in puzzles, the easiest first.
pub fn puzzles() -> &'static [Puzzle] {
    static PUZZLES: LazyLock<Vec<Puzzle>> = LazyLock::new(|| built_in(&PUZZLE_FILES));
    &PUZZLES
}

/// The puzzles of a folder, in the order of their files' names. An id leaves out the number in front of the name, so
/// that scores survive a change of order.
fn built_in(folder: &Dir) -> Vec<Puzzle> {
    let mut files: Vec<_> = folder.files().collect();
    files.sort_by_key(|file| file.path());
    let puzzles = files.into_iter().map(|file| {
        let name = file.path().file_stem().unwrap_or_default().to_string_lossy();
        let puzzle = read(file.contents()).unwrap_or_else(|error| panic!("{name}: {error}"));
        Puzzle { id: name.split_once('-').map_or(&*name, |(_, id)| id).to_owned(), ..puzzle }
    });
    puzzles.collect()
}
