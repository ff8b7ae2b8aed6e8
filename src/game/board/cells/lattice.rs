//! Which pixels show which cells. The picture only ever moves by whole pixels, so nothing shimmers in a pan.

use bevy::math::{DVec2, Vec2};

use crate::game::board::Viewport;
use crate::life::{Cell, Rect, View};

/// The pitch is a whole number of these parts of a pixel, so that its multiples are exact at any distance.
const PARTS: i128 = 1 << 16;

/// The plane cut into squares of 2^`shift` cells a side: the smallest that are at least a pixel wide.
pub(super) struct Lattice {
    pub shift: u32,
    /// Pixels a square.
    pub pitch: f64,
    /// The square in the middle of the window, and the pixel position of its top left corner.
    middle: Cell,
    anchor: DVec2,
    window: DVec2,
}

impl Lattice {
    pub fn new(viewport: &Viewport) -> Self {
        let shift = (-viewport.pixels_per_cell().log2()).ceil().clamp(0.0, 62.0) as u32;
        let side = (1u64 << shift) as f64;
        let parts = (viewport.pixels_per_cell() * side * PARTS as f64).round() as i128;
        let pitch = parts as f64 / PARTS as f64;
        let window =
            (DVec2::new(viewport.size.x.into(), viewport.size.y.into()) * f64::from(viewport.pixels_per_point)).round();
        let anchor = |centre: i64, fraction: f64, pixels: f64| {
            let phase = (i128::from(centre >> shift) * parts).rem_euclid(PARTS) as f64 / PARTS as f64;
            let inside = ((centre & ((1 << shift) - 1)) as f64 + fraction) / side;
            phase + (pixels / 2.0 - phase - inside * pitch).round()
        };
        let (centre, fraction) = (viewport.centre, viewport.fraction);
        let anchor = DVec2::new(anchor(centre.x, fraction.x, window.x), anchor(centre.y, fraction.y, window.y));
        Self { shift, pitch, middle: Cell::new(centre.x >> shift, centre.y >> shift), anchor, window }
    }

    /// The squares that the window shows.
    pub fn visible(&self) -> Rect {
        let first = (-self.anchor / self.pitch).floor();
        let last = ((self.window - self.anchor) / self.pitch).ceil() - 1.0;
        let at = |squares: DVec2| self.middle.offset(squares.x as i64, squares.y as i64);
        Rect::spanning(at(first), at(last))
    }

    /// The squares that these cells lie in.
    pub fn squares_of(&self, cells: Rect) -> Rect {
        let square = |cell: Cell| Cell::new(cell.x >> self.shift, cell.y >> self.shift);
        Rect::spanning(square(cells.top_left()), square(cells.bottom_right()))
    }

    /// A pixel for each of these squares, which must be few enough for a texture.
    pub fn view(&self, squares: Rect) -> View {
        let (width, height) = (squares.width as u32, squares.height as u32);
        View { left: squares.x, top: squares.y, shift: self.shift, width, height }
    }

    /// The top left corner of a square near the window, in pixels from the window's.
    pub fn pixel_of(&self, square: Cell) -> DVec2 {
        self.anchor + DVec2::new((square.x - self.middle.x) as f64, (square.y - self.middle.y) as f64) * self.pitch
    }

    /// A pixel position in the sprites' space, which has its origin in the middle and y upwards.
    pub fn sprite_from_pixel(&self, pixel: DVec2) -> Vec2 {
        ((pixel - self.window / 2.0) * DVec2::new(1.0, -1.0)).as_vec2()
    }
}
