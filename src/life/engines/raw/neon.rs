//! The vectors of 64-bit ARM.

use std::arch::aarch64::*;

use super::lanes::{Lanes, Plain, VectorFn, methods};

#[target_feature(enable = "neon")]
pub(super) fn run<J: VectorFn>(function: J) -> J::Output {
    function.run::<Neon, 32>()
}

#[derive(Clone, Copy)]
struct Neon(uint64x2_t);

impl Plain for Neon {}

impl Lanes for Neon {
    methods! {
        fn splat(word: u64) -> Self = Self(vdupq_n_u64(word));
        fn and(self, other: Self) -> Self = Self(vandq_u64(self.0, other.0));
        fn or(self, other: Self) -> Self = Self(vorrq_u64(self.0, other.0));
        fn xor(self, other: Self) -> Self = Self(veorq_u64(self.0, other.0));
        fn without(self, other: Self) -> Self = Self(vbicq_u64(self.0, other.0));
        fn shl(self, bits: u32) -> Self = Self(vshlq_u64(self.0, vdupq_n_s64(i64::from(bits))));
        fn shr(self, bits: u32) -> Self = Self(vshlq_u64(self.0, vdupq_n_s64(-i64::from(bits))));
        fn lane_before(self) -> Self = Self(vextq_u64::<1>(self.0, self.0));
        fn lane_after(self) -> Self = self.lane_before();
        fn zip(self, other: Self) -> [Self; 2] = [Self(vzip1q_u64(self.0, other.0)), Self(vzip2q_u64(self.0, other.0))];
        fn unzip(self, other: Self) -> [Self; 2] = self.zip(other);
        fn meets(self, other: Self) -> bool = vmaxvq_u32(vreinterpretq_u32_u64(self.and(other).0)) != 0;
        fn occupied(self) -> u64 =
            u64::from(vgetq_lane_u64::<0>(self.0) != 0) | u64::from(vgetq_lane_u64::<1>(self.0) != 0) << 1;
    }
}
