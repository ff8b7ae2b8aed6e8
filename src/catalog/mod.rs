//! The built-in patterns, lessons and puzzles.
