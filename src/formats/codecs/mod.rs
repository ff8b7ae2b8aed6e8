//! One file a format. Each has a `read`, and a `write` if the format can be written.
//!
//! A new format also needs a `Kind` in `reading/detect.rs` and an arm in `reading/mod.rs`.

pub mod apgcode;
pub mod dblife;
pub mod freeform;
pub mod life105;
pub mod life106;
pub mod macrocell;
pub mod mcell;
pub mod picture;
pub mod plaintext;
pub mod rle;
pub mod transcript;
