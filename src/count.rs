//! Large counts, as people type and read them.
