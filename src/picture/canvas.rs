//! How cells map to a picture's pixels.

use super::PictureError;
use crate::life::{Rect, View};

pub(super) const LONGEST_SIDE: u32 = 8192;
/// With no cell size given, cells grow until the picture's longer side is about this long.
const USUAL_SIDE: u64 = 960;
const USUAL_LARGEST_CELL: u64 = 32;
/// With no cell size given, an area longer than this is drawn at several cells to a pixel.
const USUAL_MOST_SQUARES: u32 = 2048;

/// Squares smaller than this have no rounded corners and no gaps.
const ROUNDED_FROM: u32 = 4;
const GRID_FROM: u32 = 6;
/// A cell's corner radius, as a part of its square.
pub(super) const ROUNDING: f32 = 0.22;

/// A grid of squares. Each shows one cell, or far out, how full a block of cells is.
#[derive(Clone, Copy, Debug)]
pub struct Canvas {
    /// Each pixel of the view is one square of the canvas.
    pub view: View,
    /// The side of a square, in pixels.
    pub side: u32,
}

impl Canvas {
    pub fn new(area: Rect, cell_size: Option<u32>) -> Result<Self, PictureError> {
        let longest = area.width.max(area.height);
        let side = cell_size.unwrap_or((USUAL_SIDE / longest).min(USUAL_LARGEST_CELL) as u32).max(1);
        let (width, height) = (u128::from(area.width) * u128::from(side), u128::from(area.height) * u128::from(side));
        if cell_size.is_some() && width.max(height) > LONGEST_SIDE.into() {
            return Err(PictureError::TooLarge { width, height });
        }
        let most_squares = if cell_size.is_some() { LONGEST_SIDE } else { USUAL_MOST_SQUARES };
        Ok(Self { view: Self::view_of(area, most_squares), side })
    }

    /// The closest view of all of `area` that has at most `most_squares` to a side.
    pub fn view_of(area: Rect, most_squares: u32) -> View {
        const FURTHEST: u32 = 62;
        let squares = |shift: u32| {
            [(area.x, area.right()), (area.y, area.bottom())].map(|(a, b)| (a >> shift).abs_diff(b >> shift) + 1)
        };
        let fits = |&shift: &u32| squares(shift).iter().all(|&count| count <= most_squares.into());
        let shift = (0..FURTHEST).find(fits).unwrap_or(FURTHEST);
        let [width, height] = squares(shift).map(|count| count as u32);
        View { left: area.x >> shift, top: area.y >> shift, shift, width, height }
    }

    /// The width and height in pixels.
    pub fn size(&self) -> (u32, u32) {
        (self.view.width * self.side, self.view.height * self.side)
    }

    /// The pixels left clear at the top and left of each square, which is where grid lines go.
    pub(super) fn gap(&self) -> u32 {
        if self.side < ROUNDED_FROM { 0 } else { (self.side / 12) | 1 }
    }

    pub(super) fn has_room_for_grid(&self) -> bool {
        self.side >= GRID_FROM
    }
}
