//! The squares at the bottom of the tree, and the step that the recursion ends in.

use bytemuck::{Pod, Zeroable};

use super::table::{Item, mix};
use crate::life::engines::kernel::{Kernel, Window, Workspace};
use crate::life::engines::raw::{Lanes, VectorFn};
use crate::life::snapshot::node::Block;

const WORDS: usize = 16;
const LOW_HALF: u64 = u32::MAX as u64;

/// A square of 32 by 32 cells. Word `y` has row `y` in its low half and row `y + 16` in its high half.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Leaf([u64; WORDS]);

impl Leaf {
    pub const EMPTY: Self = Self([0; WORDS]);

    pub fn quarters_of(block: &Block) -> [Self; 4] {
        std::array::from_fn(|quarter| {
            let row = |y: usize| block[quarter / 2 * 32 + y] >> (quarter % 2 * 32) & LOW_HALF;
            Self(std::array::from_fn(|y| row(y) | row(y + WORDS) << 32))
        })
    }

    pub fn block_of(quarters: [&Self; 4]) -> Block {
        rows::<u64, 64>(quarters)
    }
}

impl Item for Leaf {
    #[inline(always)]
    fn hash(&self) -> u64 {
        let pair = |i: usize| mix(self.0[2 * i], self.0[2 * i + 1]).rotate_left(7 * i as u32);
        let sum = |first: usize| (first..first + 4).map(pair).fold(0, u64::wrapping_add);
        mix(sum(0), sum(4))
    }

    #[inline(always)]
    fn same(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).fold(0, |differences, (a, b)| differences | a ^ b) == 0
    }
}

/// The rows of the square that four leaves make.
#[inline(always)]
fn rows<V: Lanes, const N: usize>(quarters: [&Leaf; 4]) -> [V; N] {
    let (mut rows, low) = ([V::splat(0); N], V::splat(LOW_HALF));
    for half in 0..2 {
        for i in 0..N / 4 {
            let west = V::load(&quarters[2 * half].0[i * V::COUNT..]);
            let east = V::load(&quarters[2 * half + 1].0[i * V::COUNT..]);
            rows[half * N / 2 + i] = west.and(low).or(east.shl(32));
            rows[half * N / 2 + N / 4 + i] = west.shr(32).or(east.without(low));
        }
    }
    rows
}

/// Finds the middle of four leaves after up to 16 generations. Its output is whether any cell is alive there.
pub(super) struct Middle<'a> {
    pub kernel: &'a Kernel,
    pub space: &'a mut Workspace,
    pub quarters: [&'a Leaf; 4],
    pub generations: u32,
    pub result: &'a mut Leaf,
}

impl VectorFn for Middle<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<V: Lanes, const N: usize>(self) -> bool {
        let mut window = Window::from_rows(rows::<V, N>(self.quarters));
        self.kernel.evolve(&mut window, self.generations, self.space);
        let (rows, low, mut live) = (window.into_rows(), V::splat(LOW_HALF), V::splat(0));
        for i in 0..N / 4 {
            let words = rows[N / 4 + i].shr(16).and(low).or(rows[N / 2 + i].shl(16).without(low));
            words.store(&mut self.result.0[i * V::COUNT..]);
            live = live.or(words);
        }
        live.meets(live)
    }
}
