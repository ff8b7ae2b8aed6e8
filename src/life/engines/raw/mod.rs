//! Vector instructions, prefetching and huge pages. This module holds all of the package's `unsafe` code, behind a
//! safe interface.

#![allow(unsafe_code)]

mod lanes;
#[cfg(target_arch = "aarch64")]
mod neon;
mod slab;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm;
mod width;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(super) use lanes::{Lanes, VectorFn, gates};
pub(super) use slab::Slab;
pub(super) use width::Width;

/// Asks the processor to start fetching something that will be read soon.
#[inline(always)]
pub(super) fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has the instruction, and it changes nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}
