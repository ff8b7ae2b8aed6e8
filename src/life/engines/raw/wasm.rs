//! The vectors of WebAssembly.

use std::arch::wasm32::*;

use super::lanes::{Lanes, Plain, VectorFn, methods};

#[inline(never)]
pub(super) fn run<J: VectorFn>(function: J) -> J::Output {
    function.run::<Simd128, 32>()
}

#[derive(Clone, Copy)]
struct Simd128(v128);

impl Plain for Simd128 {}

impl Lanes for Simd128 {
    methods! {
        fn splat(word: u64) -> Self = Self(u64x2_splat(word));
        fn and(self, other: Self) -> Self = Self(v128_and(self.0, other.0));
        fn or(self, other: Self) -> Self = Self(v128_or(self.0, other.0));
        fn xor(self, other: Self) -> Self = Self(v128_xor(self.0, other.0));
        fn without(self, other: Self) -> Self = Self(v128_andnot(self.0, other.0));
        fn shl(self, bits: u32) -> Self = Self(u64x2_shl(self.0, bits));
        fn shr(self, bits: u32) -> Self = Self(u64x2_shr(self.0, bits));
        fn lane_before(self) -> Self = Self(u64x2_shuffle::<1, 0>(self.0, self.0));
        fn lane_after(self) -> Self = self.lane_before();
        fn zip(self, other: Self) -> [Self; 2] =
            [Self(u64x2_shuffle::<0, 2>(self.0, other.0)), Self(u64x2_shuffle::<1, 3>(self.0, other.0))];
        fn unzip(self, other: Self) -> [Self; 2] = self.zip(other);
        fn meets(self, other: Self) -> bool = v128_any_true(self.and(other).0);
        fn occupied(self) -> u64 = u64x2_bitmask(u64x2_ne(self.0, u64x2_splat(0))).into();
    }
}
