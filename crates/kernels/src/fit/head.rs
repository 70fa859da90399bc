//! The [head](riverrook_knowledge::head) in floating point, from its second layer's sums on.

use core::array::from_fn;

use riverrook_knowledge::head::{
    DIRECT_FACT, MOST_VALUE, Material, NEURONS, ONE, PASSED, PER_PIECE, READ, SQUARE_SHIFT,
};
use riverrook_knowledge::units::{HIDDEN_ONE, UNITS_PER_LOGIT};

/// The input that a saturated neuron of an accumulator gives.
pub const FULL_SQUARE: f32 = (HIDDEN_ONE as f32 * HIDDEN_ONE as f32) / (ONE << SQUARE_SHIFT) as f32;
/// The fact that one logit of the direct path gives.
pub const PER_LOGIT: f32 = UNITS_PER_LOGIT as f32 / ONE as f32;
const MOST: f32 = (MOST_VALUE / ONE) as f32;

/// `direct` is the direct path's share of the output.
#[inline(always)]
pub fn fact(material: &Material, direct: f32, place: usize) -> f32 {
    match place {
        ..DIRECT_FACT => f32::from(material[place]) * (f32::from(PER_PIECE) / ONE as f32),
        DIRECT_FACT => direct * PER_LOGIT,
        _ => 0.0,
    }
}

/// A sum of products. It runs in lanes, since the compiler may not reorder a single running sum.
#[inline(always)]
pub fn dot(values: &[f32], weights: &[f32]) -> f32 {
    let mut sums = [0.0; NEURONS];
    for (values, weights) in values.as_chunks::<NEURONS>().0.iter().zip(weights.as_chunks::<NEURONS>().0) {
        sums = from_fn(|lane| sums[lane] + values[lane] * weights[lane]);
    }
    let quarters: [f32; 4] = from_fn(|lane| (sums[lane] + sums[lane + 8]) + (sums[lane + 4] + sums[lane + 12]));
    (quarters[0] + quarters[2]) + (quarters[1] + quarters[3])
}

/// The third layer's weights, and a bucket's.
#[derive(Clone, Copy, Debug)]
pub struct Tail<'a> {
    pub third: &'a [[f32; PASSED]; NEURONS],
    pub output: &'a [f32; READ],
}

/// The loss's derivatives by each layer's sums.
#[derive(Clone, Copy, Debug)]
pub struct HeadSlopes {
    pub second: [f32; NEURONS],
    pub third: [f32; NEURONS],
}

impl Tail<'_> {
    /// The values that the output reads.
    #[inline(always)]
    pub fn forward(self, second: [f32; NEURONS]) -> [f32; READ] {
        let mut values = [0.0; READ];
        for (neuron, sum) in second.into_iter().enumerate() {
            values[neuron] = sum.clamp(0.0, MOST);
            values[NEURONS + neuron] = values[neuron] * values[neuron];
        }
        for (neuron, weights) in self.third.iter().enumerate() {
            values[PASSED + neuron] = dot(&values[..PASSED], weights).clamp(0.0, MOST);
        }
        values
    }

    /// `slope` is the loss's derivative by the output.
    #[inline(always)]
    pub fn backward(self, values: &[f32; READ], slope: f32) -> HeadSlopes {
        let unless_clipped = |value: f32, slope: f32| if value > 0.0 && value < MOST { slope } else { 0.0 };
        let third = from_fn(|neuron| unless_clipped(values[PASSED + neuron], slope * self.output[PASSED + neuron]));
        let mut passed: [f32; PASSED] = from_fn(|place| slope * self.output[place]);
        for (weights, slope) in self.third.iter().zip(third) {
            passed = from_fn(|place| passed[place] + slope * weights[place]);
        }
        let second = from_fn(|n| unless_clipped(values[n], passed[n] + 2.0 * values[n] * passed[NEURONS + n]));
        HeadSlopes { second, third }
    }
}
