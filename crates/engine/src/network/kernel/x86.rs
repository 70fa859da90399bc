//! The kernels for AVX2 and AVX-512.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{Accumulators, Block, EngineGame, HIDDEN_ONE, Network, ROWS, Value};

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
    let (zero, one) = (_mm512_setzero_si512(), _mm512_set1_epi16(HIDDEN_ONE));
    let weigh = |values: &[Block], weights: &[Block]| {
        let mut sums = zero;
        for (value, weight) in values.iter().zip(weights) {
            let clipped = _mm512_min_epi16(_mm512_max_epi16(load(value), zero), one);
            sums = _mm512_add_epi32(sums, _mm512_madd_epi16(_mm512_mullo_epi16(clipped, load(weight)), clipped));
        }
        _mm512_reduce_add_epi32(sums)
    };
    levels.evaluate(network, line, weigh, |inputs, rows| {
        let (mut sums, mut halved) = ([zero; ROWS], [_mm256_setzero_si256(); ROWS]);
        for (input, rows) in inputs.iter().zip(rows) {
            for (sum, row) in sums.iter_mut().zip(rows) {
                *sum = _mm512_add_epi32(*sum, _mm512_madd_epi16(load(input), load(row)));
            }
        }
        for (halved, sum) in halved.iter_mut().zip(sums) {
            *halved = _mm256_add_epi32(_mm512_castsi512_si256(sum), _mm512_extracti64x4_epi64::<1>(sum));
        }
        totals(halved)
    })
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
pub fn evaluate_avx2<G: EngineGame>(network: &Network<G>, levels: &mut Accumulators<G>, line: &[G]) -> Value {
    // SAFETY: a block and two vectors are the same 64 bytes, and any bits are valid for both.
    let load = |block: &Block| unsafe { transmute::<Block, [__m256i; 2]>(*block) };
    let (zero, one) = (_mm256_setzero_si256(), _mm256_set1_epi16(HIDDEN_ONE));
    let weigh = |values: &[Block], weights: &[Block]| {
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
    };
    levels.evaluate(network, line, weigh, |inputs, rows| {
        let mut sums = [zero; ROWS];
        for (input, rows) in inputs.iter().zip(rows) {
            for (sum, row) in sums.iter_mut().zip(rows) {
                let ([low, high], row) = (load(input), load(row));
                let products = _mm256_add_epi32(_mm256_madd_epi16(low, row[0]), _mm256_madd_epi16(high, row[1]));
                *sum = _mm256_add_epi32(*sum, products);
            }
        }
        totals(sums)
    })
}

/// The sum of each vector's lanes. Doing all at once takes a third of the instructions.
#[inline]
#[target_feature(enable = "avx2")]
fn totals([a, b, c, d, e, f, g, h]: [__m256i; ROWS]) -> [i32; ROWS] {
    let pairs = |x, y| _mm256_add_epi32(_mm256_unpacklo_epi32(x, y), _mm256_unpackhi_epi32(x, y));
    let fours = |x, y| _mm256_add_epi32(_mm256_unpacklo_epi64(x, y), _mm256_unpackhi_epi64(x, y));
    let (first, last) = (fours(pairs(a, b), pairs(c, d)), fours(pairs(e, f), pairs(g, h)));
    let crossed = _mm256_permute2x128_si256::<0x21>(first, last);
    // SAFETY: a vector is eight such numbers.
    unsafe { transmute(_mm256_add_epi32(crossed, _mm256_blend_epi32::<0xf0>(first, last))) }
}
