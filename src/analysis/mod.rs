//! Periods, objects, censuses and searches.

pub mod repeat;
