//! The kernel for WebAssembly's 128-bit vectors. A module cannot detect features, so it has no other kernel.
//!
//! The site's build optimises for size at link time, which vectorises no loop. So even sums are spelled out here.

use std::arch::wasm32::*;
use std::mem::transmute;
use std::ops::{Add, Sub};

use super::{Accumulators, Block, EngineGame, HIDDEN_ONE, LANES, Network, Value};

impl Block {
    #[inline(always)]
    fn vectors(self) -> [v128; 4] {
        // SAFETY: a block and four vectors are the same 64 bytes, and any bits are valid for both.
        unsafe { transmute(self) }
    }

    #[inline(always)]
    fn of_vectors(vectors: [v128; 4]) -> Self {
        // SAFETY: as above.
        unsafe { transmute(vectors) }
    }

    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(v128, v128) -> v128) -> Self {
        let (ours, theirs) = (self.vectors(), other.vectors());
        Self::of_vectors(std::array::from_fn(|part| combine(ours[part], theirs[part])))
    }
}

impl From<[i8; LANES]> for Block {
    #[inline(always)]
    fn from(narrow: [i8; LANES]) -> Self {
        // SAFETY: each load reads the eight bytes of its part, and needs no alignment.
        let widen = |part: usize| unsafe { i16x8_load_extend_i8x8(narrow[8 * part..][..8].as_ptr()) };
        Self::of_vectors(std::array::from_fn(widen))
    }
}

impl Add for Block {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, |a, b| i16x8_add(a, b))
    }
}

impl Sub for Block {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| i16x8_sub(a, b))
    }
}

#[inline(never)]
pub fn evaluate<G: EngineGame>(network: &Network<G>, levels: &mut Accumulators<G>, line: &[G]) -> Value {
    levels.evaluate(network, line, |values, weights| {
        let (zero, one) = (i16x8_splat(0), i16x8_splat(HIDDEN_ONE));
        let mut sums = zero;
        for (value, weight) in values.iter().zip(weights) {
            for (value, weight) in value.vectors().into_iter().zip(weight.vectors()) {
                let clipped = i16x8_min(i16x8_max(value, zero), one);
                sums = i32x4_add(sums, i32x4_dot_i16x8(i16x8_mul(clipped, weight), clipped));
            }
        }
        let two = i32x4_add(sums, i32x4_shuffle::<2, 3, 0, 1>(sums, sums));
        i32x4_extract_lane::<0>(two).wrapping_add(i32x4_extract_lane::<1>(two))
    })
}
