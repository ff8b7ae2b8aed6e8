//! Pictures: PNG, JPEG, GIF, BMP, and PBM with its relatives.
//!
//! A PNG that Lifeboat drew holds its pattern as text, and opens exactly. Any other picture is divided into cells, by
//! its grid if it has one and else by its pixels, and each cell is alive or dead by its brightness.

mod decode;
mod lattice;

use std::fmt;
use std::sync::Arc;

pub use decode::{embedded_pattern, is_picture};

use crate::formats::reading::metadata::Metadata;
use crate::formats::{Choices, Found, Opened, ReadError, ReadOptions, Reading};
use crate::life::{Cell, Rect};
use decode::{Decoded, Levels};

/// Which cells of a picture are alive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shade {
    /// Those below the threshold.
    Dark,
    /// Those at the threshold or above.
    Light,
}

impl Shade {
    /// The other one.
    pub fn opposite(self) -> Self {
        if self == Self::Dark { Self::Light } else { Self::Dark }
    }

    fn of(level: u8, threshold: u8) -> Self {
        if level < threshold { Self::Dark } else { Self::Light }
    }
}

/// Writes `dark` or `light`, as [`Choices::alive`] takes it.
impl fmt::Display for Shade {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(if *self == Self::Dark { "dark" } else { "light" })
    }
}

/// A decoded picture, kept as one brightness for each cell so that another threshold is quick to try. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Picture {
    cells: Arc<Levels>,
    pixels_per_cell: f32,
    threshold: u8,
    alive: Shade,
    options: ReadOptions,
}

impl Picture {
    /// The threshold with which the picture was first read.
    pub fn threshold(&self) -> u8 {
        self.threshold
    }

    /// The shade that was first taken as alive.
    pub fn alive(&self) -> Shade {
        self.alive
    }

    /// The pattern that this threshold and shade give. It takes one pass over the cells, and decodes nothing.
    pub fn read(&self, threshold: u8, alive: Shade) -> Result<Opened, ReadError> {
        let mut metadata = Metadata::new(&self.options);
        let mut cells = metadata.builder();
        for (row, y) in self.cells.rows().zip(0..) {
            for (levels, x) in row.chunks(64).zip((0..).step_by(64)) {
                let bits = levels
                    .iter()
                    .rev()
                    .fold(0, |bits, &level| bits << 1 | u64::from(Shade::of(level, threshold) == alive));
                cells.bits(Cell::new(x, y), bits)?;
            }
        }
        let (width, height) = (self.cells.width, self.cells.height);
        let side = (self.pixels_per_cell * 10.0).round() / 10.0;
        let cell = if side == 1.0 { "one pixel".into() } else { format!("{side} pixels") };
        metadata.note_loss(format!(
            "a picture of {width} × {height} cells, {cell} to a cell; {alive} taken as alive, at threshold {threshold}"
        ));
        metadata.finish_box(cells.finish(), (width as u64, height as u64), None)
    }
}

pub fn read(bytes: &[u8], options: &ReadOptions, choices: &Choices) -> Result<Found, ReadError> {
    let Decoded { pixels, colourfulness, is_bitmap } = decode::decode(bytes, options.max_memory)?;
    let (mut cells, pixels_per_cell) = match choices.pixels_per_cell {
        Some(side) => (lattice::with_side(&pixels, side.max(1) as usize), side.max(1) as f32),
        None => lattice::find(&pixels).unwrap_or((pixels, 1.0)),
    };
    let best_threshold = best_threshold(&cells);
    if let Some(board) = board_within_margin(&cells, best_threshold).filter(|_| !is_bitmap) {
        cells = cells.cropped(board);
    }
    let alive = match choices.alive.as_deref().map(str::to_ascii_lowercase).as_deref() {
        Some("dark" | "black") => Shade::Dark,
        Some("light" | "white") => Shade::Light,
        Some(_) => return Err(ReadError::new("in a picture, the live cells are either `dark` or `light`")),
        None if is_bitmap => Shade::Dark,
        None => likely_alive(&cells, best_threshold, &colourfulness),
    };
    let threshold = choices.threshold.unwrap_or(best_threshold);
    let picture = Picture { cells: Arc::new(cells), pixels_per_cell, threshold, alive, options: *options };
    let inverted =
        picture.read(threshold, alive.opposite()).ok().filter(|_| choices.alive.is_none()).map(|opened| Reading {
            label: format!("{} taken as alive", alive.opposite()),
            choices: Choices { alive: Some(alive.opposite().to_string()), ..choices.clone() },
            opened,
        });
    Ok(Found {
        opened: picture.read(threshold, alive)?,
        others: inverted.into_iter().collect(),
        picture: Some(picture),
    })
}

/// The threshold that parts the cells into the two most distinct groups (Otsu's method).
fn best_threshold(cells: &Levels) -> u8 {
    let mut counts = [0.0; 256];
    cells.values.iter().for_each(|&level| counts[usize::from(level)] += 1.0);
    let size_and_mean = |levels: std::ops::Range<usize>| {
        let size: f64 = counts[levels.clone()].iter().sum();
        (size, levels.map(|level| level as f64 * counts[level]).sum::<f64>() / size.max(1.0))
    };
    let separation = |threshold: usize| {
        let (dark, light) = (size_and_mean(0..threshold), size_and_mean(threshold..256));
        dark.0 * light.0 * (light.1 - dark.1).powi(2)
    };
    let best = (1..256).map(separation).fold(0.0, f64::max);
    // All thresholds between two levels that occur are equally good, so take the middle one.
    let equally_good: Vec<usize> = (1..256).filter(|&threshold| separation(threshold) == best).collect();
    equally_good[equally_good.len() / 2] as u8
}

/// The shade of nearly all the cells on the edge of `area`, if there is one.
fn shade_of_edge(cells: &Levels, area: Rect, threshold: u8) -> Option<Shade> {
    let across = (area.x..=area.right()).flat_map(|x| [(x, area.y), (x, area.bottom())]);
    let edge = across.chain((area.y..=area.bottom()).flat_map(|y| [(area.x, y), (area.right(), y)]));
    let dark = edge.clone().filter(|&(x, y)| cells.at(x as usize, y as usize) < threshold).count();
    match dark * 100 / edge.count() {
        90.. => Some(Shade::Dark),
        ..=10 => Some(Shade::Light),
        _ => None,
    }
}

/// Where the board is, if it is of one shade and lies on a page of the other, as in a plot or a screenshot.
fn board_within_margin(cells: &Levels, threshold: u8) -> Option<Rect> {
    const SMALLEST_BOARD: u64 = 5;
    let page = shade_of_edge(cells, cells.area(), threshold)?;
    let is_page = |cell: &Cell| Shade::of(cells.at(cell.x as usize, cell.y as usize), threshold) == page;
    let board = Rect::around(cells.area().cells().filter(|cell| !is_page(cell)))?;
    let live = board.cells().filter(is_page).count() as u128;
    let is_board = board.width.min(board.height) >= SMALLEST_BOARD && (1..board.area() / 2).contains(&live);
    (is_board && shade_of_edge(cells, board, threshold) == Some(page.opposite())).then_some(board)
}

/// The shade that is not the background. The background is what the edge shows, or else what most cells show, or else
/// the less colourful shade, or else the light one.
fn likely_alive(cells: &Levels, threshold: u8, colourfulness: &[u8; 256]) -> Shade {
    const PLAINLY_MORE_COLOURFUL: usize = 48;
    if let Some(background) = shade_of_edge(cells, cells.area(), threshold) {
        return background.opposite();
    }
    let of_shade = |shade| cells.values.iter().filter(move |&&level| Shade::of(level, threshold) == shade);
    let colour = |shade| {
        of_shade(shade).map(|&level| usize::from(colourfulness[usize::from(level)])).sum::<usize>()
            / of_shade(shade).count().max(1)
    };
    match of_shade(Shade::Dark).count() as u64 * 100 / cells.values.len() as u64 {
        66.. => Shade::Light,
        35.. if colour(Shade::Light) > colour(Shade::Dark) + PLAINLY_MORE_COLOURFUL => Shade::Light,
        _ => Shade::Dark,
    }
}
