//! Where a command gets its pattern.
