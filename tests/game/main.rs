//! The real plugins, driven by real input messages, with neither a display nor a renderer.

mod camera;
mod controls;
mod editing;
mod harness;
mod manual;
mod monkey;
mod painting;
mod playback;
mod sprites;
mod touch;
