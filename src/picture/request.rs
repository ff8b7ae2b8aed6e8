//! What picture is wanted, and why it may be refused.

use super::Theme;
use crate::count::grouped;
use crate::formats::WriteError;
use crate::life::{Limit, Rect};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PictureKind {
    #[default]
    Png,
    Svg,
    /// An animation that loops.
    Gif,
}

impl PictureKind {
    pub const ALL: [Self; 3] = [Self::Png, Self::Svg, Self::Gif];

    pub const fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Svg => "svg",
            Self::Gif => "gif",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Request {
    pub kind: PictureKind,
    /// The cells to show. Without it, all that the pattern reaches, or the whole of a small bounded world.
    pub area: Option<Rect>,
    /// Pixels a cell. Without it, the picture gets a size that suits a screen.
    pub cell_size: Option<u32>,
    pub theme: Theme,
    /// Whether to draw grid lines, where cells are large enough for them.
    pub grid: bool,
    /// The length of an animation. Without it, one period if the picture repeats.
    pub frames: Option<u32>,
    /// Generations from one frame to the next.
    pub step: u64,
    pub frames_a_second: u32,
    /// Whether an animation marks the cells that were just born and just died.
    pub changes: bool,
}

impl Request {
    pub const LARGEST_CELL: u32 = 256;
    pub const MOST_FRAMES: u32 = 10_000;
    /// Browsers slow down a GIF that asks for more.
    pub const FASTEST: u32 = 50;
}

impl Default for Request {
    fn default() -> Self {
        Self {
            kind: PictureKind::Png,
            area: None,
            cell_size: None,
            theme: Theme::Dark,
            grid: true,
            frames: None,
            step: 1,
            frames_a_second: 10,
            changes: true,
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    #[error(
        "the picture would be {} × {} pixels, and a side can be at most {}; choose smaller cells or a smaller area",
        grouped(*.width), grouped(*.height), grouped(super::canvas::LONGEST_SIDE.into())
    )]
    TooLarge { width: u128, height: u128 },
    #[error("at this size an animation can have at most {} frames", grouped(u128::from(*.0)))]
    TooLong(u64),
    #[error("the area lies outside the world")]
    OutsideWorld,
    #[error(transparent)]
    Limit(#[from] Limit),
    #[error(transparent)]
    Pattern(#[from] WriteError),
    #[error(transparent)]
    Png(#[from] png::EncodingError),
    #[error(transparent)]
    Gif(#[from] gif::EncodingError),
}
