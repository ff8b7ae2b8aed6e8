//! Looks for objects: in what random soups leave, and by listing every still life of a size.

pub mod findings;
pub mod soup;
pub mod still_lifes;
pub mod workers;
