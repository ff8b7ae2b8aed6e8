//! Finds the first board that repeats an earlier one.
