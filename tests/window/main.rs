//! The real binary in a real window, on a virtual display: `cargo test --test window`.
//!
//! It needs Xvfb, xdotool, xclip, ImageMagick, a Vulkan driver and Golly; `.ci/run` installs them.

mod desktop;
mod editing;
mod kills;
mod pace;
mod play;
