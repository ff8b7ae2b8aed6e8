//! Finds the cells in a picture that draws each as a square of pixels, with or without gaps and grid lines.
//!
//! Brightness changes only near the borders of cells. So the changes are added up along each column of pixels, and
//! along each row, and the peaks of those sums are where borders may be:
//!
//! ```text
//!  pixels   ......####.####......####      a side fits if the peaks fall into clusters that lie
//!  peaks          ^   ^^   ^     ^   ^     a whole number of sides apart, and if the middle of
//!  borders  |    |    |    |    |    |     every cell is of one brightness
//! ```
//!
//! The longest side that fits is taken. It need not be a whole number of pixels.

use std::ops::Range;

use super::decode::Levels;

const LONGEST_SIDE: usize = 256;
/// A picture smaller than this has one pixel to a cell.
const SMALLEST_PICTURE: usize = 12;
/// A smaller change of brightness is noise.
const SMALLEST_CHANGE: u8 = 6;
/// Cells with a shorter side than this have no gaps, and fit exactly or not at all.
const SMALLEST_WITH_GAPS: usize = 4;

/// The brightness of each cell and the side of a cell, if the picture has cells of more than one pixel.
pub(super) fn find(pixels: &Levels) -> Option<(Levels, f32)> {
    if pixels.width.max(pixels.height) < SMALLEST_PICTURE {
        return None;
    }
    let axes = axes(pixels);
    let (darkest, lightest) = range(pixels.values.iter().copied());
    let fit = |side: usize, is_exact: bool| {
        let [columns, rows] = fit_axes(&axes, side, is_exact)?;
        let cells = sample(pixels, &columns.middles(), &rows.middles(), (lightest - darkest) / 2)?;
        let (dark, light) = range(cells.values.iter().copied());
        // With no live cell, only a full set of grid lines shows that there are cells at all.
        let is_empty_grid =
            [&columns, &rows].iter().all(|lines| lines.seen >= 4 && lines.seen + 2 >= lines.borders.len());
        (light - dark > (lightest - darkest) / 2 || is_empty_grid).then_some((cells, columns.side))
    };
    let mut sides = (2..=LONGEST_SIDE.min(pixels.width).min(pixels.height)).rev();
    let (longest, rough) = sides.find_map(|side| Some((side, fit(side, false)?)))?;
    // Few cells also fit a side that is a little too long.
    let (cells, side) = ((longest * 3).div_ceil(4)..=longest).rev().find_map(|side| fit(side, true)).unwrap_or(rough);
    // Squares without gaps that touch nothing are blocks: single cells would all die at once.
    if (side % 2.0 == 0.0 || side > 8.0) && has_only_lone_cells(&cells) && has_plain_squares(pixels, &cells, side) {
        let (width, height) = (cells.width * 2, cells.height * 2);
        let values = (0..width * height).map(|at| cells.at(at % width / 2, at / width / 2)).collect();
        return Some((Levels { width, height, values }, side / 2.0));
    }
    Some((cells, side))
}

/// The mean brightness of each square of this side, counted from the top left.
pub(super) fn with_side(pixels: &Levels, side: usize) -> Levels {
    let spans = |length: usize| {
        (0..length).step_by(side).map(|start| start..length.min(start.saturating_add(side))).collect::<Vec<_>>()
    };
    sample(pixels, &spans(pixels.width), &spans(pixels.height), u8::MAX).expect("any contrast is allowed")
}

fn range(levels: impl Iterator<Item = u8>) -> (u8, u8) {
    levels.fold((u8::MAX, 0), |(darkest, lightest), level| (darkest.min(level), lightest.max(level)))
}

/// The width or the height of the picture, and where along it brightness changes most.
struct Axis {
    length: usize,
    /// A peak at `n` lies between pixels `n - 1` and `n`.
    peaks: Vec<usize>,
}

fn axes(pixels: &Levels) -> [Axis; 2] {
    let change = |a: u8, b: u8| if a.abs_diff(b) < SMALLEST_CHANGE { 0 } else { u64::from(a.abs_diff(b)) };
    let (mut across, mut down) = (vec![0; pixels.width + 1], vec![0; pixels.height + 1]);
    for row in pixels.rows() {
        across[1..].iter_mut().zip(row.windows(2)).for_each(|(sum, pair)| *sum += change(pair[0], pair[1]));
    }
    for (sum, (above, below)) in down[1..].iter_mut().zip(pixels.rows().zip(pixels.rows().skip(1))) {
        *sum = above.iter().zip(below).map(|(&a, &b)| change(a, b)).sum();
    }
    [across, down].map(|sums| {
        let least = (sums.iter().max().unwrap_or(&0) / 8).max(1);
        let is_peak = |&at: &usize| sums[at] >= least.max(sums[at - 1]).max(sums[at + 1]);
        Axis { length: sums.len() - 1, peaks: (1..sums.len() - 1).filter(is_peak).collect() }
    })
}

/// The borders of the cells along one axis.
struct Lines {
    borders: Vec<f32>,
    side: f32,
    length: usize,
    /// How many of the borders show in the picture.
    seen: usize,
}

/// The borders on both axes for cells of about this side. A whole number of pixels is preferred to a fraction.
fn fit_axes(axes: &[Axis; 2], side: usize, is_exact: bool) -> Option<[Lines; 2]> {
    let centres = [cluster_centres(&axes[0].peaks, side)?, cluster_centres(&axes[1].peaks, side)?];
    let tolerance = if is_exact || side < SMALLEST_WITH_GAPS { 0.0 } else { 0.13 * side as f32 + 0.6 };
    let lines = |side: f32, is_whole: bool| {
        let fit = |index: usize| Lines::through(&centres[index], side, tolerance, is_whole, axes[index].length);
        Some([fit(0)?, fit(1)?])
    };
    lines(side as f32, true).or_else(|| {
        // Short distances give the side roughly, and each longer one then gives it more exactly.
        let mut distances: Vec<f32> =
            centres.iter().flat_map(|axis| axis.windows(2)).map(|pair| pair[1] - pair[0]).collect();
        distances.sort_by(f32::total_cmp);
        let (mut length, mut cells, mut exact) = (0.0, 0.0, side as f32);
        for distance in distances {
            (length, cells) = (length + distance, cells + (distance / exact).round().max(1.0));
            exact = length / cells;
        }
        let is_near = (exact - side as f32).abs() <= 0.5 && side > SMALLEST_WITH_GAPS && !is_exact;
        is_near.then(|| lines(exact, false)).flatten()
    })
}

/// The middles of the clusters of peaks, or `None` if a cluster is too wide to be one border.
fn cluster_centres(peaks: &[usize], side: usize) -> Option<Vec<f32>> {
    let clusters = peaks.chunk_by(|a, b| (b - a) * 2 < side);
    let centre = |cluster: &[usize]| {
        let (first, last) = (cluster[0], cluster[cluster.len() - 1]);
        ((last - first) * 5 <= side * 2).then_some((first + last) as f32 / 2.0)
    };
    clusters.map(centre).collect()
}

impl Lines {
    /// Borders through the centres, and on to both ends of the axis. With `is_whole`, errors may not add up from one
    /// centre to the next.
    fn through(centres: &[f32], side: f32, tolerance: f32, is_whole: bool, length: usize) -> Option<Self> {
        let first = centres.first().copied().unwrap_or(0.0);
        let is_whole_cells = |distance: f32| (distance - (distance / side).round() * side).abs() <= tolerance;
        let mut borders: Vec<f32> =
            (1..=(first / side).round() as usize).rev().map(|n| first - n as f32 * side).collect();
        for pair in centres.windows(2) {
            let (distance, cells) = (pair[1] - pair[0], ((pair[1] - pair[0]) / side).round());
            if cells == 0.0 || !is_whole_cells(distance) || is_whole && !is_whole_cells(pair[1] - first) {
                return None;
            }
            borders.extend((0..cells as usize).map(|n| pair[0] + distance * n as f32 / cells));
        }
        let last = centres.last().copied().unwrap_or(0.0);
        borders.extend((0..=((length as f32 - last) / side).round() as usize).map(|n| last + n as f32 * side));
        (borders.len() > 1).then_some(Self { borders, side, length, seen: centres.len() })
    }

    /// The pixels in the middle of each cell, clear of gaps, lines and rounded corners.
    fn middles(&self) -> Vec<Range<usize>> {
        let margin = if self.side < SMALLEST_WITH_GAPS as f32 { 0.0 } else { self.side / 4.0 };
        let middle = |pair: &[f32]| {
            let start = ((pair[0] + margin).round() as usize).min(self.length - 1);
            start..((pair[1] - margin).round() as usize).clamp(start + 1, self.length)
        };
        self.borders.windows(2).map(middle).collect()
    }
}

/// The mean brightness of each cell, or `None` if the pixels of one differ by more than `most_contrast`.
fn sample(pixels: &Levels, columns: &[Range<usize>], rows: &[Range<usize>], most_contrast: u8) -> Option<Levels> {
    let mut values = Vec::new();
    for (rows, columns) in rows.iter().flat_map(|rows| columns.iter().map(move |columns| (rows, columns))) {
        let levels = rows.clone().flat_map(|y| &pixels.values[y * pixels.width..][columns.clone()]).copied();
        let (darkest, lightest) = range(levels.clone());
        if lightest - darkest > most_contrast {
            return None;
        }
        values.push((levels.map(u64::from).sum::<u64>() / (rows.len() * columns.len()) as u64) as u8);
    }
    Some(Levels { width: columns.len(), height: rows.len(), values })
}

/// Whether no cell of the rarer brightness touches another.
fn has_only_lone_cells(cells: &Levels) -> bool {
    let (darkest, lightest) = range(cells.values.iter().copied());
    let is_dark = |level: u8| level < darkest + (lightest - darkest) / 2;
    let is_dark_rare = cells.values.iter().filter(|&&level| is_dark(level)).count() * 2 < cells.values.len();
    let is_rare = |x: usize, y: usize| x < cells.width && y < cells.height && is_dark(cells.at(x, y)) == is_dark_rare;
    let count_in_square =
        |x, y| [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)].into_iter().filter(|&(x, y)| is_rare(x, y)).count();
    darkest < lightest && (0..cells.height).all(|y| (0..cells.width).all(|x| count_in_square(x, y) <= 1))
}

/// Whether the picture has only the two brightnesses of its cells, and no more of the rarer than those cells cover: it
/// has no grid lines and no soft corners.
fn has_plain_squares(pixels: &Levels, cells: &Levels, side: f32) -> bool {
    let (darkest, lightest) = range(cells.values.iter().copied());
    let count = |levels: &Levels, level: u8| levels.values.iter().filter(|&&each| each == level).count();
    let rarer = if count(cells, darkest) < count(cells, lightest) { darkest } else { lightest };
    let covered = count(cells, rarer) as f32 * side * side;
    count(pixels, darkest) + count(pixels, lightest) == pixels.values.len()
        && (0.9..1.1).contains(&(count(pixels, rarer) as f32 / covered))
}
