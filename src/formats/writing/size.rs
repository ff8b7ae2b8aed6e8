//! How many bytes a pattern takes at least, worked out from its quadtree without writing it.
//!
//! Each distinct square is visited once, so the answer comes at once even for 10^17 gliders. It is never more than the
//! real size, and usually more than half of it.

use std::io;

use crate::formats::Format;
use crate::life::{Block, Rect, Snapshot, SquareVisitor, visit_squares};

/// A pattern is measured in this many horizontal bands, each with its own distance from the left edge.
const BANDS: u64 = 64;

/// Whether the cells are sure to take more than `max_bytes` in this format.
pub fn exceeds(cells: &Snapshot, format: Format, max_bytes: u64) -> bool {
    /// No cell takes more bytes than this in RLE or Life 1.06, so small patterns need no measuring.
    const MOST_BYTES_A_CELL: u128 = 64;
    let is_small = cells.population().saturating_mul(MOST_BYTES_A_CELL) <= max_bytes.into();
    !(is_small && matches!(format, Format::Rle | Format::Life106)) && least_bytes(cells, format) > max_bytes.into()
}

fn least_bytes(cells: &Snapshot, format: Format) -> u128 {
    let Some(bounds) = cells.bounds() else { return 0 };
    match format {
        Format::Rle => sum_over_bands(cells, bounds, |band, area| {
            let counts = count(band);
            let rows = counts.rows.max(band.population() / u128::from(area.width));
            // Each row starts with the number of dead cells between it and the pattern's left edge.
            let indent = if area.x > bounds.x { digits(area.x.abs_diff(bounds.x)) } else { 0 };
            counts.run_bytes.max(rows * 2).saturating_add(rows * indent)
        }),
        Format::Cells => bounds.area() + u128::from(bounds.height),
        // The writer's blocks are the snapshot's own, once the pattern's corner is at the origin.
        Format::Life105 => match cells.translated(-bounds.x, -bounds.y) {
            Ok(cells) => count(&cells).drawn_bytes,
            Err(_) => cells.population(),
        },
        Format::Life106 => sum_over_bands(cells, bounds, |band, area| {
            let line = shortest_number(area.x, area.right()) + shortest_number(area.y, area.bottom()) + 2;
            band.population().saturating_mul(line)
        }),
        Format::Macrocell => 0,
    }
}

/// `measure` gets the cells of each band that has any, and their bounds.
fn sum_over_bands(cells: &Snapshot, bounds: Rect, measure: impl Fn(&Snapshot, Rect) -> u128) -> u128 {
    let height = bounds.height.div_ceil(BANDS);
    let tops = (0..bounds.height.div_ceil(height)).map(|index| bounds.y.saturating_add_unsigned(index * height));
    let bands = tops.map(|y| cells.cropped(Rect { y, height, ..bounds }));
    bands.filter_map(|band| Some(measure(&band, band.bounds()?))).fold(0, u128::saturating_add)
}

fn digits(number: u64) -> u128 {
    u128::from(number.checked_ilog10().unwrap_or(0)) + 1
}

/// The fewest characters that a number from `first` to `last` takes.
fn shortest_number(first: i64, last: i64) -> u128 {
    let nearest_zero = 0.clamp(first, last);
    digits(nearest_zero.unsigned_abs()) + u128::from(nearest_zero < 0)
}

/// Lower bounds for one square.
#[derive(Clone, Copy, Default)]
struct Counts {
    /// The rows that have a live cell.
    rows: u128,
    /// The bytes of its runs in RLE.
    run_bytes: u128,
    /// The bytes of its blocks in Life 1.05.
    drawn_bytes: u128,
}

fn count(cells: &Snapshot) -> Counts {
    let mut counter = Counter(vec![Counts::default()]);
    visit_squares(&[cells], &mut counter).expect("counting cannot fail");
    counter.0.pop().unwrap_or_default()
}

/// The counts of each square by its number. Number 0 is the empty square, and the last is the root.
struct Counter(Vec<Counts>);

impl Counter {
    fn add(&mut self, counts: Counts) -> io::Result<usize> {
        self.0.push(counts);
        Ok(self.0.len() - 1)
    }
}

impl SquareVisitor for Counter {
    fn block(&mut self, rows: &Block) -> io::Result<usize> {
        let run_bytes = |&row: &u64| {
            // A run in the first column may have started in the block to the left, so it is not counted.
            let starts = row & !(row << 1) & !1;
            let (long_runs, long_gaps) = (starts & row >> 1, starts & !(row << 2) & !(row & row.wrapping_neg()));
            u128::from(starts.count_ones() * 2 + long_runs.count_ones() + long_gaps.count_ones())
        };
        let columns = rows.iter().fold(0, |all, row| all | row);
        let width = u64::BITS - columns.leading_zeros() - columns.trailing_zeros();
        let is_empty = |row: &&u64| **row == 0;
        let height =
            rows.len() - rows.iter().take_while(is_empty).count() - rows.iter().rev().take_while(is_empty).count();
        self.add(Counts {
            rows: rows.iter().filter(|&&row| row != 0).count() as u128,
            run_bytes: rows.iter().map(run_bytes).sum(),
            drawn_bytes: ("#P 0 0\n".len() + (width as usize + 1) * height) as u128,
        })
    }

    fn square(&mut self, _level: u32, quarters: [usize; 4]) -> io::Result<usize> {
        let parts @ [north_west, north_east, south_west, south_east] = quarters.map(|number| self.0[number]);
        let sum = |field: fn(&Counts) -> u128| parts.iter().map(field).fold(0, u128::saturating_add);
        self.add(Counts {
            rows: north_west.rows.max(north_east.rows) + south_west.rows.max(south_east.rows),
            run_bytes: sum(|counts| counts.run_bytes),
            drawn_bytes: sum(|counts| counts.drawn_bytes),
        })
    }
}
