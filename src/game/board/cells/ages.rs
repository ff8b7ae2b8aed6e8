//! How long each visible cell has lived, or been dead. It is a cache of the view, and is dropped on a jump.

use bevy::prelude::*;

use super::lattice::Lattice;
use crate::game::board::{Grid, GridChanged, Viewport};
use crate::life::{Bitmap, Rect};
use crate::picture::{Palette, Rgb, mix};

/// Further out than this many pixels a cell, no ages are kept.
pub(super) const FROM_PIXELS: f64 = 2.0;
/// More generations than this between two frames are a jump.
const LONGEST_STEP: u64 = 64;

/// A cell's past in one byte: `EMPTY`, alive from `NEWBORN` to `OLD`, or fading from `JUST_DIED` to `LAST_TRACE`.
pub(super) type Age = u8;
const EMPTY: Age = 0;
pub(super) const NEWBORN: Age = 1;
/// Also the age of a cell whose past is not known.
const YOUNG: Age = 2;
const OLD: Age = 32;
pub(super) const JUST_DIED: Age = OLD + 1;
const LAST_TRACE: Age = JUST_DIED + 7;

pub(super) fn is_alive(age: Age) -> bool {
    (NEWBORN..=OLD).contains(&age)
}

#[derive(Resource, Default)]
pub(super) struct Ages {
    /// The visible cells, unless the view is too far out.
    pub area: Option<Rect>,
    /// Row by row.
    pub ages: Vec<Age>,
    pub population: usize,
    /// Whether the last update was a step of one generation, or `None` if time did not move.
    pub single_step: Option<bool>,
    generation: u64,
    has_jumped: bool,
}

pub(super) fn forget_on_jump(change: On<GridChanged>, mut cache: ResMut<Ages>) {
    cache.has_jumped |= matches!(*change, GridChanged::Jumped | GridChanged::Opened);
}

pub(super) fn update(mut cache: ResMut<Ages>, grid: Res<Grid>, viewport: Res<Viewport>) {
    let generation = grid.universe().generation();
    let step = generation.checked_sub(std::mem::replace(&mut cache.generation, generation));
    let jumped = std::mem::take(&mut cache.has_jumped);
    let step = step.filter(|&step| step <= LONGEST_STEP && !jumped);
    cache.single_step = (step != Some(0)).then_some(step == Some(1));
    if viewport.pixels_per_cell() < FROM_PIXELS {
        cache.area = None;
        return;
    }
    let area = Lattice::new(&viewport).visible();
    let now = grid.universe().read(area);
    let known = cache.area.replace(area).filter(|_| step.is_some());
    if known != Some(area) {
        cache.ages = carried_over(&cache.ages, known, area);
    }
    grow(&mut cache.ages, &now, step != Some(0));
    cache.population = now.population();
}

/// Marks a cell that has just come into view.
const UNKNOWN: Age = Age::MAX;

/// The ages for `area`, taken from those of `known` where the two overlap.
fn carried_over(ages: &[Age], known: Option<Rect>, area: Rect) -> Vec<Age> {
    let mut carried = vec![UNKNOWN; area.area() as usize];
    if let Some((known, both)) = known.zip(known.and_then(|known| known.intersection(area))) {
        let row = |of: Rect, y: i64| {
            let start = (y - of.y) as usize * of.width as usize + (both.x - of.x) as usize;
            start..start + both.width as usize
        };
        (both.y..=both.bottom()).for_each(|y| carried[row(area, y)].copy_from_slice(&ages[row(known, y)]));
    }
    carried
}

/// Brings the ages up to date with the cells as they are `now`.
fn grow(ages: &mut [Age], now: &Bitmap, time_passed: bool) {
    let next = |age: Age, alive: bool| match (alive, age) {
        (true, UNKNOWN) => YOUNG,
        (true, NEWBORN..=OLD) => (age + Age::from(time_passed)).min(OLD),
        (true, _) => NEWBORN,
        (false, NEWBORN..=OLD) if time_passed => JUST_DIED,
        (false, JUST_DIED..LAST_TRACE) => age + Age::from(time_passed),
        (false, _) => EMPTY,
    };
    let table: [[Age; 2]; 256] = std::array::from_fn(|age| [false, true].map(|alive| next(age as Age, alive)));
    for (y, row) in ages.chunks_mut(now.width()).enumerate() {
        for (ages, word) in row.chunks_mut(64).zip(now.row(y)) {
            for (bit, age) in ages.iter_mut().enumerate() {
                *age = table[usize::from(*age)][(word >> bit & 1) as usize];
            }
        }
    }
}

/// The colour of an age, or `None` for the bare board. `strength` runs from 0, for one colour and no trails, to 1.
pub(super) fn colour(age: Age, palette: &Palette, strength: f32) -> Option<Rgb> {
    let share = |from: Age, to: Age| f32::from(age - from) / f32::from(to - from);
    match age {
        NEWBORN => Some(mix(palette.young, palette.newborn, strength)),
        YOUNG..=OLD => Some(mix(palette.young, palette.old, share(YOUNG, OLD).sqrt() * strength)),
        JUST_DIED..LAST_TRACE if strength > 0.0 => {
            Some(mix(palette.board, palette.died, (1.0 - share(JUST_DIED, LAST_TRACE)).powi(2) * strength / 3.0))
        }
        _ => None,
    }
}
