//! Squares to pixels. A pixel is one byte, an index into a table of colours, which suits both PNG and GIF.
//!
//! The table holds a ramp from the board's colour to each [`Ink`], whose steps draw both rounded corners and
//! partly filled squares.

use super::canvas::ROUNDING;
use super::{Canvas, Palette, mix};

/// The steps of a ramp.
const SHADES: u8 = 32;
/// The step for a square with one live cell among many, bright enough to be seen.
const FAINTEST: u8 = 14;

#[derive(Clone, Copy)]
enum Ink {
    Live,
    Newborn,
    Died,
    Grid,
}

impl Ink {
    /// Shade 0 of any ink is the board.
    const fn index(self, shade: u8) -> u8 {
        if shade == 0 { 0 } else { self as u8 * SHADES + shade }
    }
}

/// Red, green and blue for each index.
pub(super) fn colours(palette: &Palette) -> Vec<u8> {
    let inks = [palette.young, palette.newborn, mix(palette.board, palette.died, 1.0 / 3.0), palette.grid];
    let ramp =
        |ink| (0..SHADES).flat_map(move |shade| mix(palette.board, ink, f32::from(shade) / f32::from(SHADES - 1)));
    inks.into_iter().flat_map(ramp).collect()
}

/// The picture, row by row. `now` and `before` are densities of the canvas's view; with `before`, changes are marked.
pub(super) fn draw(canvas: &Canvas, grid: bool, now: &[u8], before: Option<&[u8]>) -> Vec<u8> {
    let (side, columns) = (canvas.side as usize, canvas.view.width as usize);
    let inks = (0..now.len()).map(|at| match (now[at] > 0, before.map(|before| before[at] > 0)) {
        (true, Some(false)) => Some(Ink::Newborn),
        (true, _) => Some(Ink::Live),
        (false, Some(true)) => Some(Ink::Died),
        (false, _) => None,
    });
    if canvas.view.shift > 0 {
        let shade = |density: u8| FAINTEST + (u32::from(SHADES - 1 - FAINTEST) * u32::from(density) / 255) as u8;
        return now.iter().map(|&density| if density == 0 { 0 } else { Ink::Live.index(shade(density)) }).collect();
    }
    let tiles = [None, Some(Ink::Live), Some(Ink::Newborn), Some(Ink::Died)].map(|ink| tile(canvas, grid, ink));
    let mut pixels = vec![0; now.len() * side * side];
    for (at, ink) in inks.enumerate() {
        let corner = (at / columns * side * columns + at % columns) * side;
        for (y, row) in tiles[ink.map_or(0, |ink| ink as usize + 1)].chunks(side).enumerate() {
            pixels[corner + y * columns * side..][..side].copy_from_slice(row);
        }
    }
    pixels
}

/// The pixels of one square.
fn tile(canvas: &Canvas, grid: bool, ink: Option<Ink>) -> Vec<u8> {
    let (side, gap) = (canvas.side, canvas.gap());
    let is_on_grid = |x, y| grid && canvas.has_room_for_grid() && (x == gap / 2 || y == gap / 2);
    let pixel = |x, y| match ink {
        _ if is_on_grid(x, y) => Ink::Grid.index(SHADES - 1),
        Some(ink) if gap == 0 => ink.index(SHADES - 1),
        Some(ink) => ink.index((coverage(x, y, side, gap) * f32::from(SHADES - 1)).round() as u8),
        None => 0,
    };
    (0..side * side).map(|at| pixel(at % side, at / side)).collect()
}

/// How much of a pixel the rounded square covers, from 0 to 1, judged by the distance from its centre to the edge.
fn coverage(x: u32, y: u32, side: u32, gap: u32) -> f32 {
    let (half, radius) = ((side - gap) as f32 / 2.0, side as f32 * ROUNDING);
    let past_straight = |at: u32| ((at as f32 + 0.5 - gap as f32 - half).abs() - (half - radius)).max(0.0);
    (radius + 0.5 - past_straight(x).hypot(past_straight(y))).clamp(0.0, 1.0)
}
