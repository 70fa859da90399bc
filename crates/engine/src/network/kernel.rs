//! The vector kernels, chosen when the program runs. All give the same results.
//!
//! Each computes the sum of `clip(value)² × weight` as `(clipped × weight) × clipped`: the first product fits 16 bits,
//! and processors multiply 16-bit numbers and add them in pairs in one instruction.
#![allow(unsafe_code)]

use std::ops::{Add, Sub};
use std::sync::LazyLock;

use super::{Accumulators, HIDDEN_ONE, LANES, Network};
use crate::{EngineGame, Value};

/// One cache line of 16-bit numbers.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(super) struct Block(pub [i16; LANES]);

impl Block {
    pub const ZERO: Self = Self([0; LANES]);

    #[inline(always)]
    fn zip(mut self, other: Self, combine: impl Fn(i16, i16) -> i16) -> Self {
        for lane in 0..LANES {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }
}

impl From<[i8; LANES]> for Block {
    #[inline(always)]
    fn from(narrow: [i8; LANES]) -> Self {
        let mut block = Self::ZERO;
        for (wide, narrow) in block.0.iter_mut().zip(narrow) {
            *wide = narrow.into();
        }
        block
    }
}

impl Add for Block {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, i16::wrapping_add)
    }
}

impl Sub for Block {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, i16::wrapping_sub)
    }
}

/// An instruction set that this processor is known to have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
pub struct Kernel(Instructions);

#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
#[display(rename_all = "lowercase")]
enum Instructions {
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_feature = "simd128")]
    Simd128,
    #[cfg(not(target_feature = "simd128"))]
    Portable,
}

impl Kernel {
    #[cfg(not(target_feature = "simd128"))]
    pub const PORTABLE: Self = Self(Instructions::Portable);

    /// The kernels that this processor runs, the fastest first.
    pub fn available() -> Vec<Self> {
        let mut kernels = Vec::new();
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt")
        {
            kernels.extend(is_x86_feature_detected!("avx512bw").then_some(Self(Instructions::Avx512)));
            kernels.push(Self(Instructions::Avx2));
        }
        #[cfg(target_feature = "simd128")]
        kernels.push(Self(Instructions::Simd128));
        #[cfg(not(target_feature = "simd128"))]
        kernels.push(Self::PORTABLE);
        kernels
    }

    /// The fastest kernel, or the available one that the environment variable `RIVERROOK_KERNEL` names.
    pub fn best() -> Self {
        static BEST: LazyLock<Kernel> = LazyLock::new(|| {
            let (kernels, wanted) = (Kernel::available(), std::env::var("RIVERROOK_KERNEL").ok());
            *kernels.iter().find(|kernel| Some(kernel.to_string()) == wanted).unwrap_or(&kernels[0])
        });
        *BEST
    }

    /// Runs `work` compiled for this kernel's instructions, as far as it is inlined: mark it `#[inline(always)]`.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        match self.0 {
            // SAFETY: only `available` makes this kernel, having detected its features.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => unsafe { x86::with_avx512(work) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => unsafe { x86::with_avx2(work) },
            #[cfg(target_feature = "simd128")]
            Instructions::Simd128 => work(),
            #[cfg(not(target_feature = "simd128"))]
            Instructions::Portable => work(),
        }
    }

    #[inline]
    pub(crate) fn evaluate<G: EngineGame>(
        self,
        network: &Network<G>,
        levels: &mut Accumulators<G>,
        line: &[G],
    ) -> Value {
        match self.0 {
            // SAFETY: only `available` makes this kernel, having detected its features.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => unsafe { x86::evaluate_avx512(network, levels, line) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => unsafe { x86::evaluate_avx2(network, levels, line) },
            #[cfg(target_feature = "simd128")]
            Instructions::Simd128 => wasm::evaluate(network, levels, line),
            #[cfg(not(target_feature = "simd128"))]
            Instructions::Portable => portable::evaluate(network, levels, line),
        }
    }
}

#[cfg(not(target_feature = "simd128"))]
mod portable {
    use super::{Accumulators, Block, EngineGame, HIDDEN_ONE, LANES, Network, Value};

    #[inline(never)]
    pub fn evaluate<G: EngineGame>(network: &Network<G>, levels: &mut Accumulators<G>, line: &[G]) -> Value {
        levels.evaluate(network, line, |values, weights| weigh(flatten(values), flatten(weights)))
    }

    #[inline(always)]
    fn flatten(blocks: &[Block]) -> &[i16] {
        // SAFETY: a block is exactly `LANES` numbers with no padding.
        unsafe { std::slice::from_raw_parts(blocks.as_ptr().cast(), blocks.len() * LANES) }
    }

    /// One flat loop is the form that compilers turn into widening multiply-adds, on NEON and SSE2 alike.
    #[inline(always)]
    fn weigh(values: &[i16], weights: &[i16]) -> i32 {
        values.iter().zip(weights).fold(0, |sum, (&value, &weight)| {
            let clipped = value.clamp(0, HIDDEN_ONE);
            sum.wrapping_add(i32::from(clipped.wrapping_mul(weight)) * i32::from(clipped))
        })
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::{Accumulators, Block, EngineGame, HIDDEN_ONE, Network, Value};

    #[target_feature(enable = "avx512bw,bmi1,bmi2,popcnt")]
    pub fn with_avx512<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    pub fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[target_feature(enable = "avx512bw,bmi1,bmi2,popcnt")]
    pub fn evaluate_avx512<G: EngineGame>(network: &Network<G>, levels: &mut Accumulators<G>, line: &[G]) -> Value {
        // SAFETY: a block and a vector are the same 64 bytes, and any bits are valid for both.
        let load = |block: &Block| unsafe { transmute::<Block, __m512i>(*block) };
        levels.evaluate(network, line, |values, weights| {
            let (zero, one) = (_mm512_setzero_si512(), _mm512_set1_epi16(HIDDEN_ONE));
            let mut sums = zero;
            for (value, weight) in values.iter().zip(weights) {
                let clipped = _mm512_min_epi16(_mm512_max_epi16(load(value), zero), one);
                sums = _mm512_add_epi32(sums, _mm512_madd_epi16(_mm512_mullo_epi16(clipped, load(weight)), clipped));
            }
            _mm512_reduce_add_epi32(sums)
        })
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    pub fn evaluate_avx2<G: EngineGame>(network: &Network<G>, levels: &mut Accumulators<G>, line: &[G]) -> Value {
        // SAFETY: a block and two vectors are the same 64 bytes, and any bits are valid for both.
        let load = |block: &Block| unsafe { transmute::<Block, [__m256i; 2]>(*block) };
        levels.evaluate(network, line, |values, weights| {
            let (zero, one) = (_mm256_setzero_si256(), _mm256_set1_epi16(HIDDEN_ONE));
            let mut sums = zero;
            for (value, weight) in values.iter().zip(weights) {
                for (value, weight) in load(value).into_iter().zip(load(weight)) {
                    let clipped = _mm256_min_epi16(_mm256_max_epi16(value, zero), one);
                    sums = _mm256_add_epi32(sums, _mm256_madd_epi16(_mm256_mullo_epi16(clipped, weight), clipped));
                }
            }
            let four = _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256::<1>(sums));
            let two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
            _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32::<1>(two)))
        })
    }
}

/// WebAssembly cannot detect features, so a module that is compiled for these instructions has no other kernel.
#[cfg(target_feature = "simd128")]
mod wasm {
    use std::arch::wasm32::*;
    use std::mem::transmute;

    use super::{Accumulators, Block, EngineGame, HIDDEN_ONE, Network, Value};

    #[inline(never)]
    pub fn evaluate<G: EngineGame>(network: &Network<G>, levels: &mut Accumulators<G>, line: &[G]) -> Value {
        // SAFETY: a block and four vectors are the same 64 bytes, and any bits are valid for both.
        let load = |block: &Block| unsafe { transmute::<Block, [v128; 4]>(*block) };
        levels.evaluate(network, line, |values, weights| {
            let (zero, one) = (i16x8_splat(0), i16x8_splat(HIDDEN_ONE));
            let mut sums = zero;
            for (value, weight) in values.iter().zip(weights) {
                for (value, weight) in load(value).into_iter().zip(load(weight)) {
                    let clipped = i16x8_min(i16x8_max(value, zero), one);
                    sums = i32x4_add(sums, i32x4_dot_i16x8(i16x8_mul(clipped, weight), clipped));
                }
            }
            let two = i32x4_add(sums, i32x4_shuffle::<2, 3, 0, 1>(sums, sums));
            i32x4_extract_lane::<0>(two).wrapping_add(i32x4_extract_lane::<1>(two))
        })
    }
}
