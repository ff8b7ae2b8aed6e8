//! Shades a grid of pixels by how many live cells each covers.

use rustc_hash::FxHashMap;

use super::node::{BLOCK_SIDE, Block, Content, Tree, address};
use super::{Snapshot, quarter_corner};
use crate::life::{Cell, Rect};

/// A shared node that is at least 2^this pixels wide is drawn once and then copied.
const COPIED_LEVEL: u32 = 3;

/// A grid of pixels over the plane. Pixel (`i`, `j`) covers the square of side 2^`shift` whose top left cell is
/// (`(left + i) << shift`, `(top + j) << shift`).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct View {
    /// The first column, in pixels from the origin.
    pub left: i64,
    /// The first row, in pixels from the origin.
    pub top: i64,
    /// A pixel is 2^`shift` cells wide; at most 62.
    pub shift: u32,
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
}

impl View {
    /// The cells of the plane that its pixels cover, if there are any.
    pub fn area(&self) -> Option<Rect> {
        let edge = |pixel: i64, count: u32| (i128::from(pixel) + i128::from(count)) << self.shift;
        let clamp = |n: i128| n.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        let first = Cell::new(clamp(edge(self.left, 0)), clamp(edge(self.top, 0)));
        let last = Cell::new(clamp(edge(self.left, self.width) - 1), clamp(edge(self.top, self.height) - 1));
        Rect::spanning(first, last).intersection(Rect::PLANE).filter(|_| self.width > 0 && self.height > 0)
    }
}

impl Snapshot {
    /// A byte for each pixel, row by row: 0 where no cell is alive, else 1 to 255 by the fraction that is.
    pub fn density(&self, view: &View) -> Vec<u8> {
        let pixels = vec![0; view.width as usize * view.height as usize];
        let Some(area) = view.area() else { return pixels };
        let mut map = DensityMap { view: *view, area, pixels, drawn: FxHashMap::default() };
        // The root's quarters are aligned to the pixels, even where the root itself is not.
        let level = self.level.max(view.shift + 1);
        let corner = -1 << (level - 1);
        for (index, tree) in self.quadrants(level - 1).iter().enumerate() {
            map.draw(tree, level - 1, quarter_corner(Cell::new(corner, corner), index, level));
        }
        map.pixels
    }
}

struct DensityMap {
    view: View,
    area: Rect,
    pixels: Vec<u8>,
    /// The first pixel of each shared node that has been drawn whole.
    drawn: FxHashMap<usize, usize>,
}

impl DensityMap {
    fn draw(&mut self, tree: &Tree, level: u32, corner: Cell) {
        let Some(node) = tree else { return };
        let square = Rect::new(corner.x, corner.y, 1 << level, 1 << level);
        if square.intersection(self.area).is_none() {
            return;
        }
        let View { left, top, shift, width, .. } = self.view;
        let (x, y) = ((corner.x >> shift) - left, (corner.y >> shift) - top);
        let first_pixel = || y as usize * width as usize + x as usize;
        if level == shift {
            self.pixels[first_pixel()] = shade(node.population, shift);
            return;
        }
        if level >= shift + COPIED_LEVEL && std::sync::Arc::strong_count(node) > 1 && self.area.covers(square) {
            let earlier = *self.drawn.entry(address(tree)).or_insert(first_pixel());
            if earlier != first_pixel() {
                return self.copy(earlier, first_pixel(), 1 << (level - shift));
            }
        }
        match &node.content {
            Content::Leaf(rows) => self.draw_block(rows, x, y),
            Content::Branch(quarters) => {
                for (index, quarter) in quarters.iter().enumerate() {
                    self.draw(quarter, level - 1, quarter_corner(corner, index, level));
                }
            }
        }
    }

    fn copy(&mut self, from: usize, to: usize, side: usize) {
        for row in (0..side).map(|row| row * self.view.width as usize) {
            self.pixels.copy_within(from + row..from + row + side, to + row);
        }
    }

    /// Draws a leaf that is more than a pixel wide, with its top left at pixel (`x`, `y`).
    fn draw_block(&mut self, rows: &Block, x: i64, y: i64) {
        let View { shift, width, height, .. } = self.view;
        let (first, end) = ((-x).max(0), (i64::from(width) - x).min(BLOCK_SIDE as i64 >> shift));
        for (y, rows) in (y..).zip(rows.chunks_exact(1 << shift)) {
            if (0..height.into()).contains(&y) && rows.iter().any(|&row| row != 0) {
                let line = &mut self.pixels[y as usize * width as usize..][(x + first) as usize..(x + end) as usize];
                let shades = shade_line(rows, shift);
                // A copy of a known length is far quicker than a call to copy.
                match line.first_chunk_mut::<8>().filter(|_| (first, end) == (0, 8)) {
                    Some(line) => line.copy_from_slice(&shades[..8]),
                    None => line.copy_from_slice(&shades[first as usize..end as usize]),
                }
            }
        }
    }
}

fn shade(population: u128, shift: u32) -> u8 {
    let in_256ths = if shift < 4 { population << (8 - 2 * shift) } else { population >> (2 * shift - 8) };
    in_256ths.clamp(population.min(1), 255) as u8
}

/// For pixels 1, 2 and 4 cells wide: the count under each pixel of a byte of cells, a byte to a pixel.
static COUNTS: [[u64; 256]; 3] = {
    let mut table = [[0; 256]; 3];
    let mut index = 0;
    while index < 3 * 256 * 8 {
        let (shift, byte, bit) = (index / (256 * 8), index / 8 % 256, index % 8);
        table[shift][byte] += (byte as u64 >> bit & 1) << (8 * (bit >> shift));
        index += 1;
    }
    table
};

/// The pixels over 2^`shift` rows of a leaf, at the start of the array.
fn shade_line(rows: &[u64], shift: u32) -> [u8; BLOCK_SIDE] {
    match shift {
        0 => shade_narrow::<0>(rows),
        1 => shade_narrow::<1>(rows),
        2 => shade_narrow::<2>(rows),
        3 => shade_wide::<3>(rows),
        4 => shade_wide::<4>(rows),
        _ => shade_wide::<5>(rows),
    }
}

/// [`shade_line`] for pixels that span whole bytes of cells. The bytes are counted in parallel in one word.
fn shade_wide<const SHIFT: usize>(rows: &[u64]) -> [u8; BLOCK_SIDE] {
    let count_bytes = |row: &u64| {
        let pairs = row - (row >> 1 & 0x5555_5555_5555_5555);
        let fours = (pairs & 0x3333_3333_3333_3333) + (pairs >> 2 & 0x3333_3333_3333_3333);
        (fours + (fours >> 4)) & 0x0F0F_0F0F_0F0F_0F0F
    };
    let (mut counts, mut line) = ([0u16; 8], [0; BLOCK_SIDE]);
    // The counts of eight rows still fit a byte.
    for rows in rows[..1 << SHIFT].chunks_exact(8) {
        for (column, count) in rows.iter().map(count_bytes).sum::<u64>().to_le_bytes().into_iter().enumerate() {
            counts[column >> (SHIFT - 3)] += u16::from(count);
        }
    }
    for (pixel, count) in line.iter_mut().zip(counts) {
        *pixel = ((count << 2) >> (2 * SHIFT - 6)).clamp(count.min(1), 255) as u8;
    }
    line
}

/// [`shade_line`] for a byte of cells that spans several pixels. The pixels are shaded in parallel in one word.
fn shade_narrow<const SHIFT: usize>(rows: &[u64]) -> [u8; BLOCK_SIDE] {
    const EACH_BYTE: u64 = u64::MAX / 255;
    let mut line = [0; BLOCK_SIDE];
    for (index, pixels) in line.chunks_exact_mut(8 >> SHIFT).take(8).enumerate() {
        let count = |row: &u64| COUNTS[SHIFT][usize::from(row.to_le_bytes()[index])];
        let counts: u64 = rows[..1 << SHIFT].iter().map(count).sum();
        // A full pixel would be 256; taking one away keeps it within its byte.
        let shades = (counts << (8 - 2 * SHIFT)).wrapping_sub(counts >> (2 * SHIFT) & EACH_BYTE);
        pixels.copy_from_slice(&shades.to_le_bytes()[..8 >> SHIFT]);
    }
    line
}
