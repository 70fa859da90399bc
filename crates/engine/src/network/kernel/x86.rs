//! The kernels for AVX2 and AVX-512.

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
