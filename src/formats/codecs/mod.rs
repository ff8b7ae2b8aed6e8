//! One file a format. Each has a `read`, and a `write` if the format can be written.

pub mod apgcode;
pub mod life105;
pub mod life106;
pub mod macrocell;
pub mod mcell;
pub mod plaintext;
pub mod rle;
pub mod transcript;
