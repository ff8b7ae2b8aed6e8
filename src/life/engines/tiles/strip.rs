//! Two short cuts, by which only a strip of a window's rows is computed.
//!
//! ```text
//!   nearly empty, as near a glider       mostly settled, as in ash
//!   . . . . . . . .                      o o . . . o . .
//!   . . . . . . . .  <- strip            . . . o o . . o  <- strip, invalid
//!   . . . o o o . .  <- strip            . o # # . . o .  <- strip, with all that may change
//!   . . . . . . . .  <- strip            o . . . o o . .  <- strip, invalid
//! ```

use crate::life::engines::kernel::{Kernel, Window, Workspace};
use crate::life::engines::raw::Lanes;

/// The empty rows that a strip should have above its live cells and below them, to be worth trying.
const MARGIN: usize = 4;
/// Room for a strip that reaches past either end of the window.
const PADDING: usize = 16;
/// A window is eight bands of rows, each as high as the halo.
const BAND: usize = super::tile::HALO;
/// The first band and the number of bands of each strip that can be computed for a mostly settled window.
const SETTLED_STRIPS: [(usize, usize); 5] = [(0, 4), (4, 4), (0, 6), (1, 6), (2, 6)];

/// What to compute.
#[derive(Clone, Copy)]
pub(super) struct Step<'a> {
    pub kernel: &'a Kernel,
    pub generations: u32,
}

/// What a short cut has computed.
pub(super) struct Strip<V, const N: usize> {
    pub rows: [V; N],
    /// The bands of `rows` that are valid; the others are as they were two steps ago.
    pub bands: u8,
}

/// The window after the step, if a short cut applies. `changed` are the bands in which it differs from two steps ago.
#[inline(always)]
pub(super) fn evolve<V: Lanes, const N: usize>(
    rows: &[V; N],
    changed: u8,
    step: Step,
    space: &mut Workspace,
) -> Option<Strip<V, N>> {
    let (first, height, bands) = around_live_cells(rows).or_else(|| around_changes(changed))?;
    let mut words = [0; PADDING + 64 + PADDING];
    for (i, row) in rows.iter().enumerate() {
        row.store(&mut words[PADDING + i * V::COUNT..]);
    }
    let strip = &mut words[first..][..height];
    macro_rules! run {
        ($short:literal, $tall:literal, $tallest:literal) => {
            match height {
                0 => true,
                16 => run::<V, $short>(strip, step, space),
                32 => run::<V, $tall>(strip, step, space),
                _ => run::<V, $tallest>(strip, step, space),
            }
        };
    }
    let has_empty_ends = match V::COUNT {
        8 => run!(2, 4, 6),
        4 => run!(4, 8, 12),
        2 => run!(8, 16, 24),
        _ => run!(16, 32, 48),
    };
    // The kernel joins a strip's last row to its first, which gives the right cells as long as both stay empty.
    if bands == u8::MAX && !has_empty_ends {
        return None;
    }
    let mut rows = *rows;
    for (i, row) in rows.iter_mut().enumerate() {
        *row = V::load(&words[PADDING + i * V::COUNT..]);
    }
    Some(Strip { rows, bands })
}

/// A strip: its first row, counted from the start of the padding; its height; and the bands that it computes validly.
type Plan = (usize, usize, u8);

#[inline(always)]
fn around_live_cells<V: Lanes, const N: usize>(rows: &[V; N]) -> Option<Plan> {
    let (mut top, mut bottom, mut live) = (V::splat(0), V::splat(0), 0);
    for i in 0..N / 4 {
        (top, bottom) = (top.or(rows[i]), bottom.or(rows[N - 1 - i]));
    }
    if top.meets(top) && bottom.meets(bottom) {
        return None;
    }
    for (i, row) in rows.iter().enumerate() {
        live |= row.occupied() << (i * V::COUNT);
    }
    if live == 0 {
        return Some((0, 0, u8::MAX));
    }
    let (first, end) = (live.trailing_zeros() as usize, 64 - live.leading_zeros() as usize);
    let height = (end - first + 2 * MARGIN).next_multiple_of(16);
    (height <= 2 * PADDING).then(|| (PADDING + (first + end) / 2 - height / 2, height, u8::MAX))
}

#[inline(always)]
fn around_changes(changed: u8) -> Option<Plan> {
    let needed = (changed | changed << 1 | changed >> 1) & 0b0111_1110;
    let plan = |(first, bands): (usize, usize)| {
        (PADDING + first * BAND, bands * BAND, ((1 << (bands - 2)) - 1) << (first + 1))
    };
    SETTLED_STRIPS.map(plan).into_iter().find(|plan| needed & !plan.2 == 0)
}

/// Advances the `N` vectors of a strip, and returns whether its first and last rows stayed empty.
#[inline(always)]
fn run<V: Lanes, const N: usize>(strip: &mut [u64], step: Step, space: &mut Workspace) -> bool {
    let [mut first, mut last] = [V::splat(0); 2];
    let mut rows = [V::splat(0); N];
    for (i, row) in rows.iter_mut().enumerate() {
        *row = V::load(&strip[i * V::COUNT..]);
    }
    let mut window = Window::from_rows(rows);
    for _ in 0..step.generations {
        (first, last) = (first.or(window.ends()[0]), last.or(window.ends()[1]));
        step.kernel.evolve(&mut window, 1, space);
    }
    for (i, row) in window.into_rows().iter().enumerate() {
        row.store(&mut strip[i * V::COUNT..]);
    }
    first.occupied() & 1 | last.occupied() >> (V::COUNT - 1) == 0
}
