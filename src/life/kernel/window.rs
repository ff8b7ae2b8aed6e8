//! A square of 64 by 64 cells in vector registers, and the adders that count its neighbours.
//!
//! A row is a lane, so the cells to the left and right are one shift away. The rows are dealt out so that the cells
//! above and below are in the same lane of the vectors before and after:
//!
//! ```text
//! vector 0:  row 0   row 8   ...  row 56
//! vector 1:  row 1   row 9   ...  row 57
//!    ...
//! vector 7:  row 7   row 15  ...  row 63
//! ```

use crate::life::raw::Lanes;
use crate::life::raw::gates::{CARRY, DIFFER_OR_ALL, ENDS_OR_MIDDLE, SUM, UNLESS_BOTH};

#[derive(Clone, Copy)]
pub(crate) struct Window<V, const N: usize>(pub(super) [V; N]);

impl<V: Lanes, const N: usize> Window<V, N> {
    /// Deals out rows that come in their natural order.
    #[inline(always)]
    pub fn from_rows(mut rows: [V; N]) -> Self {
        for _ in 0..V::COUNT.ilog2() {
            let before = rows;
            for i in 0..N / 2 {
                [rows[2 * i], rows[2 * i + 1]] = before[i].zip(before[i + N / 2]);
            }
        }
        Self(rows)
    }

    /// The rows in their natural order.
    #[inline(always)]
    pub fn into_rows(self) -> [V; N] {
        let mut rows = self.0;
        for _ in 0..V::COUNT.ilog2() {
            let before = rows;
            for i in 0..N / 2 {
                [rows[i], rows[i + N / 2]] = before[2 * i].unzip(before[2 * i + 1]);
            }
        }
        rows
    }

    /// Kills the cells that are dead in `mask`.
    #[inline(always)]
    pub fn keep(&mut self, mask: &Self) {
        for i in 0..N {
            self.0[i] = self.0[i].and(mask.0[i]);
        }
    }

    /// One generation of Life: eleven instructions a vector with AVX-512.
    #[inline(always)]
    pub(super) fn step_life(&mut self) {
        let mut counter = Counter::new(self);
        for i in 0..N {
            // A cell lives if its square holds three, or four with itself among them. No circuit of fewer gates
            // tells that; this one was found by trying them all.
            let Total { one, twos: [two, other_two], four } = counter.total(self, i);
            let odd_twos = V::gate::<DIFFER_OR_ALL>(two, other_two, four);
            let candidates = V::gate::<ENDS_OR_MIDDLE>(one, self.0[i], odd_twos);
            self.0[i] = V::gate::<UNLESS_BOTH>(one, four, candidates);
        }
    }
}

/// For each cell, how many are alive of itself and the two beside it.
#[derive(Clone, Copy)]
struct RowSum<V> {
    one: V,
    two: V,
}

impl<V: Lanes> RowSum<V> {
    #[inline(always)]
    fn of(cells: V) -> Self {
        let (west, east) = (cells.shl(1), cells.shr(1));
        Self { one: V::gate::<SUM>(west, east, cells), two: V::gate::<CARRY>(west, east, cells) }
    }
}

/// For each cell, how many are alive in the 3 by 3 square around it: the sum of the parts' names.
pub(super) struct Total<V> {
    pub one: V,
    pub twos: [V; 2],
    pub four: V,
}

/// Adds up each row once, and uses the sum for the three rows that need it.
///
/// ```text
/// above  x x x -> one two
/// here   x x x -> one two
/// below  x x x -> one two
///                  |   '-> two four
///                  '-----> one two
/// ```
pub(super) struct Counter<V> {
    above: RowSum<V>,
    here: RowSum<V>,
    first: RowSum<V>,
}

impl<V: Lanes> Counter<V> {
    #[inline(always)]
    pub fn new<const N: usize>(window: &Window<V, N>) -> Self {
        let (first, last) = (RowSum::of(window.0[0]), RowSum::of(window.0[N - 1]));
        Self { above: RowSum { one: last.one.lane_before(), two: last.two.lane_before() }, here: first, first }
    }

    /// The totals of vector `i`. Call it for each in order; the vectors that are done may be overwritten.
    #[inline(always)]
    pub fn total<const N: usize>(&mut self, window: &Window<V, N>, i: usize) -> Total<V> {
        let Self { above, here, first } = *self;
        let below = if i + 1 < N {
            RowSum::of(window.0[i + 1])
        } else {
            RowSum { one: first.one.lane_after(), two: first.two.lane_after() }
        };
        (self.above, self.here) = (here, below);
        Total {
            one: V::gate::<SUM>(above.one, here.one, below.one),
            twos: [V::gate::<CARRY>(above.one, here.one, below.one), V::gate::<SUM>(above.two, here.two, below.two)],
            four: V::gate::<CARRY>(above.two, here.two, below.two),
        }
    }
}
