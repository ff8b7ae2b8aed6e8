//! The inner loop: advances the tiles that are awake, and notes whom they wake.

use super::atlas::{Kind, TileSet, VOID};
use super::journal::Journal;
use super::strip;
use super::tile::{Alarm, COLUMNS, HALO, Place, Rows, SIDE, stencil};
use crate::life::Rect;
use crate::life::kernel::{Kernel, Window, Workspace};
use crate::life::raw::{Job, Lanes};
use crate::life::snapshot::ones;

/// What all threads read during a step.
pub(super) struct Scene<'a> {
    pub kernel: &'a Kernel,
    pub generations: u32,
    pub front: &'a [Rows],
    pub links: &'a [[u32; 8]],
    pub places: &'a [Place],
    pub kinds: &'a [Kind],
    pub journal: &'a Journal,
    /// The cells that a step may change.
    pub inside: Rect,
    /// Whether the other cells are always dead, and so must be cleared after each generation.
    pub walled: bool,
}

/// What one thread writes during a step, besides cells.
pub(super) struct Notes {
    pub woken: TileSet,
    /// The tiles that need more than that: those that wake a missing neighbour, have changed at the rim of the world,
    /// or have stayed empty.
    pub reports: Vec<(u32, Alarm)>,
    pub space: Workspace,
    /// How many visits have found a nearly empty window.
    pub sparse: usize,
}

/// A stretch of tiles for one thread.
pub(super) struct Visit<'a> {
    pub scene: &'a Scene<'a>,
    /// The number of the first, a multiple of 64.
    pub first: usize,
    pub awake: &'a [u64],
    pub back: &'a mut [Rows],
    pub notes: &'a mut Notes,
}

impl Job for Visit<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes, const N: usize>(self) {
        let Self { scene, first, awake, back, notes } = self;
        for (word, &bits) in awake.iter().enumerate() {
            for bit in ones(bits) {
                let offset = word * 64 + bit;
                visit::<V, N>(scene, first + offset, &mut back[offset], notes);
            }
        }
    }
}

#[inline(always)]
fn visit<V: Lanes, const N: usize>(scene: &Scene, tile: usize, back: &mut Rows, notes: &mut Notes) {
    let links = &scene.links[tile];
    let rows = gather::<V, N>(scene.front, tile, links);
    let on_rim = scene.kinds[tile] == Kind::Rim;
    let step = strip::Step { kernel: scene.kernel, generations: scene.generations };
    let everywhere = [V::splat(u64::MAX); N];
    let (alarm, bands, is_empty) = if on_rim {
        let square = scene.places[tile].window();
        if scene.places[tile].area().intersection(scene.inside).is_none() {
            return notes.reports.push((tile as u32, Alarm::NONE));
        }
        let (words, mut inside) = (stencil(square, scene.inside), [V::splat(0); N]);
        for (vector, words) in inside.iter_mut().zip(words.chunks_exact(V::COUNT)) {
            *vector = V::load(words);
        }
        let walls = Window::from_rows(if scene.walled { inside } else { everywhere });
        let mut window = Window::from_rows(rows);
        for _ in 0..scene.generations {
            scene.kernel.evolve(&mut window, 1, &mut notes.space);
            window.keep(&walls);
        }
        write_back(&window.into_rows(), &inside, u8::MAX, back)
    } else if let Some(strip) = strip::evolve(&rows, scene.journal.changes(tile, links), step, &mut notes.space) {
        notes.sparse += usize::from(strip.bands == u8::MAX);
        write_back(&strip.rows, &everywhere, strip.bands, back)
    } else {
        let mut window = Window::from_rows(rows);
        scene.kernel.evolve(&mut window, scene.generations, &mut notes.space);
        write_back(&window.into_rows(), &everywhere, u8::MAX, back)
    };
    let mut needs_more = is_empty;
    if alarm != Alarm::NONE {
        scene.journal.note(tile, bands, alarm);
        let woken = &mut notes.woken.0[..];
        woken[tile / 64] |= 1 << (tile % 64);
        for (direction, &neighbour) in links.iter().enumerate() {
            woken[neighbour as usize / 64] |= u64::from(alarm.0 >> direction & 1) << (neighbour % 64);
        }
        needs_more = on_rim || woken[0] & 1 << VOID != 0;
        woken[0] &= !(1 << VOID);
    }
    if needs_more {
        notes.reports.push((tile as u32, alarm));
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

/// Overwrites the cells of `back` that are `inside`, and in one of `bands`, with the middle of the window. Tells who is
/// affected, which bands changed, and whether the tile is now empty.
#[inline(always)]
fn write_back<V: Lanes, const N: usize>(
    rows: &[V; N],
    inside: &[V; N],
    bands: u8,
    back: &mut Rows,
) -> (Alarm, u8, bool) {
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
    (Alarm::new(top, all, bottom), changed_bands, !live.meets(live))
}
