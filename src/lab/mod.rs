//! The classroom lab.
