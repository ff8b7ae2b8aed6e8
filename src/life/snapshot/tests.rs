//! Holds each operation on the tree to the same on a plain set of cells.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;
use crate::life::Orientation;

fn set(cells: &Snapshot) -> BTreeSet<Cell> {
    cells.cells().collect()
}

prop_compose! {
    fn rects()(x in -150..100_i64, y in -150..100_i64, width in 1..140_u64, height in 1..140_u64) -> Rect {
        Rect::new(x, y, width, height)
    }
}

prop_compose! {
    fn boards()(area in rects(), density in select(&[0.0, 0.002, 0.3, 0.99, 1.0][..]), seed in any::<u64>()) -> Snapshot {
        Snapshot::random(area, density, seed, u64::MAX).unwrap()
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn blends_and_crops(a in boards(), b in boards(), area in rects()) {
        let (first, second) = (set(&a), set(&b));
        for (blend, expected) in [(Blend::Or, &first | &second), (Blend::Xor, &first ^ &second), (Blend::Erase, &first - &second)] {
            let blended = a.blended(&b, blend);
            prop_assert_eq!((blended.population(), blended.bounds()), (expected.len() as u128, Rect::around(expected.iter().copied())));
            prop_assert!(set(&blended) == expected);
        }
        let parts: (BTreeSet<_>, _) = first.iter().partition(|&&cell| area.contains(cell));
        prop_assert!((set(&a.cropped(area)), set(&a.without(area))) == parts);
        prop_assert_eq!(Snapshot::from_bitmap(area.top_left(), &a.read(area)), a.cropped(area));
    }

    #[test]
    fn moves_turns_and_runs(board in boards(), dx in -1_i64 << 61..1 << 61, dy in -200..200_i64, turn in select(&Orientation::ALL[..])) {
        let expected: BTreeSet<_> = board.cells().map(|cell| turn.apply(cell.offset(dx, dy))).collect();
        let moved = board.translated(dx, dy).unwrap().oriented(turn);
        let in_runs = moved.runs().flat_map(|(start, length)| (0..length as i64).map(move |x| start.offset(x, 0)));
        prop_assert!(in_runs.eq(expected));
    }

    #[test]
    fn density(board in boards(), shift in 0..9_u32, left in -70..0_i64, top in -70..0_i64) {
        let view = View { left, top, shift, width: 99, height: 90 };
        let mut counts = vec![0_u32; 99 * 90];
        for cell in board.cells().filter(|&cell| view.area().unwrap().contains(cell)) {
            counts[(((cell.y >> shift) - top) * 99 + (cell.x >> shift) - left) as usize] += 1;
        }
        let shade = |count: &u32| ((count * 256) >> (2 * shift)).clamp((*count).min(1), 255) as u8;
        prop_assert!(board.density(&view).into_iter().eq(counts.iter().map(shade)));
    }
}
