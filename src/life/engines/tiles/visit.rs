//! The inner loop: advances the tiles that are awake, and records which tiles they affect.

use super::changes::ChangeLog;
use super::map::{Kind, MISSING, TileSet};
use super::strip;
use super::tile::{Affected, COLUMNS, HALO, Position, Rows, SIDE, mask};
use crate::life::Rect;
use crate::life::engines::kernel::{Kernel, Window, Workspace};
use crate::life::engines::raw::{Lanes, VectorFn};
use crate::life::snapshot::ones;

/// What all threads read during a step.
pub(super) struct StepInput<'a> {
    pub kernel: &'a Kernel,
    pub generations: u32,
    pub front: &'a [Rows],
    pub links: &'a [[u32; 8]],
    pub positions: &'a [Position],
    pub kinds: &'a [Kind],
    pub log: &'a ChangeLog,
    /// The cells that a step may change.
    pub inside: Rect,
    /// Whether the other cells are always dead, and so must be cleared after each generation.
    pub has_dead_border: bool,
}

/// What one thread writes during a step, besides cells.
pub(super) struct Worker {
    pub woken: TileSet,
    /// The tiles that need work after the step: those that affect a missing neighbour, have changed at the edge of
    /// the world, or are empty.
    pub follow_ups: Vec<(u32, Affected)>,
    pub space: Workspace,
    /// How many visits have found a nearly empty window.
    pub sparse: usize,
}

/// A stretch of tiles for one thread.
pub(super) struct Visit<'a> {
    pub input: &'a StepInput<'a>,
    /// The number of the first tile, a multiple of 64.
    pub first: usize,
    pub awake: &'a [u64],
    pub back: &'a mut [Rows],
    pub worker: &'a mut Worker,
}

impl VectorFn for Visit<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes, const N: usize>(self) {
        let Self { input, first, awake, back, worker } = self;
        for (word, &bits) in awake.iter().enumerate() {
            for bit in ones(bits) {
                let offset = word * 64 + bit;
                visit::<V, N>(input, first + offset, &mut back[offset], worker);
            }
        }
    }
}

#[inline(always)]
fn visit<V: Lanes, const N: usize>(input: &StepInput, tile: usize, back: &mut Rows, worker: &mut Worker) {
    let links = &input.links[tile];
    let rows = gather::<V, N>(input.front, tile, links);
    let on_edge = input.kinds[tile] == Kind::Edge;
    let step = strip::Step { kernel: input.kernel, generations: input.generations };
    let everywhere = [V::splat(u64::MAX); N];
    let (affected, bands, is_empty) = if on_edge {
        let square = input.positions[tile].window();
        if input.positions[tile].area().intersection(input.inside).is_none() {
            return worker.follow_ups.push((tile as u32, Affected::NONE));
        }
        let (words, mut inside) = (mask(square, input.inside), [V::splat(0); N]);
        for (vector, words) in inside.iter_mut().zip(words.chunks_exact(V::COUNT)) {
            *vector = V::load(words);
        }
        let alive_allowed = Window::from_rows(if input.has_dead_border { inside } else { everywhere });
        let mut window = Window::from_rows(rows);
        for _ in 0..input.generations {
            input.kernel.evolve(&mut window, 1, &mut worker.space);
            window.keep(&alive_allowed);
        }
        write_back(&window.into_rows(), &inside, u8::MAX, back)
    } else if let Some(strip) = strip::evolve(&rows, input.log.changes(tile, links), step, &mut worker.space) {
        worker.sparse += usize::from(strip.bands == u8::MAX);
        write_back(&strip.rows, &everywhere, strip.bands, back)
    } else {
        let mut window = Window::from_rows(rows);
        input.kernel.evolve(&mut window, input.generations, &mut worker.space);
        write_back(&window.into_rows(), &everywhere, u8::MAX, back)
    };
    let mut needs_follow_up = is_empty;
    if affected != Affected::NONE {
        input.log.record(tile, bands, affected);
        let woken = &mut worker.woken.0[..];
        woken[tile / 64] |= 1 << (tile % 64);
        for (direction, &neighbour) in links.iter().enumerate() {
            woken[neighbour as usize / 64] |= u64::from(affected.0 >> direction & 1) << (neighbour % 64);
        }
        needs_follow_up = on_edge || woken[0] & 1 << MISSING != 0;
        woken[0] &= !(1 << MISSING);
    }
    if needs_follow_up {
        worker.follow_ups.push((tile as u32, affected));
    }
}

/// The rows of a tile with its halo.
#[inline(always)]
fn gather<V: Lanes, const N: usize>(front: &[Rows], tile: usize, links: &[u32; 8]) -> [V; N] {
    #[inline(always)]
    fn band<V: Lanes>([west, middle, east]: [&Rows; 3], first_row: usize, out: &mut [V]) {
        for (i, out) in out.iter_mut().enumerate() {
            let y = first_row + i * V::COUNT;
            let sides = V::load(&west.0[y..]).shr(SIDE as u32).or(V::load(&east.0[y..]).shl(SIDE as u32));
            *out = V::load(&middle.0[y..]).or(sides);
        }
    }
    let near = |direction: usize| &front[links[direction] as usize];
    let (mut rows, halo) = ([V::splat(0); N], HALO / V::COUNT);
    band([near(0), near(1), near(2)], SIDE - HALO, &mut rows[..halo]);
    band([near(3), &front[tile], near(4)], 0, &mut rows[halo..N - halo]);
    band([near(5), near(6), near(7)], 0, &mut rows[N - halo..]);
    rows
}

/// Overwrites the cells of `back` that are `inside`, and in one of `bands`, with the middle of the window. Returns the
/// affected tiles, which bands changed, and whether the tile is now empty.
#[inline(always)]
fn write_back<V: Lanes, const N: usize>(
    rows: &[V; N],
    inside: &[V; N],
    bands: u8,
    back: &mut Rows,
) -> (Affected, u8, bool) {
    let ([mut top, mut all, mut bottom, mut live], mut changed_bands) = ([V::splat(0); 4], 0);
    for band in 1..=SIDE / HALO {
        let (columns, mut in_band) = (V::splat(COLUMNS * u64::from(bands >> band & 1)), V::splat(0));
        for i in band * N / 8..(band + 1) * N / 8 {
            let words = &mut back.0[i * V::COUNT - HALO..];
            let old = V::load(words);
            let changed = old.xor(rows[i]).and(inside[i].and(columns));
            old.xor(changed).store(words);
            (in_band, live) = (in_band.or(changed), live.or(old.xor(changed)));
        }
        changed_bands |= u8::from(in_band.occupied() != 0) << band;
        (top, all, bottom) = (if band == 1 { in_band } else { top }, all.or(in_band), in_band);
    }
    (Affected::new(top, all, bottom), changed_bands, !live.meets(live))
}
