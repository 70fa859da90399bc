//! The whole numbers that a network computes in.

use crate::Value;

/// The integers that stand for 1.0 in the hidden layer and in the output weights.
pub const HIDDEN_ONE: i16 = 255;
pub const OUTPUT_ONE: i16 = 64;
/// The largest output weight whose product with a clipped value still fits 16 bits.
pub const MAX_OUTPUT_WEIGHT: i16 = i16::MAX / HIDDEN_ONE;
/// The network's units in one logit: a score `s` expects the result `sigmoid(s / UNITS_PER_LOGIT)`.
pub const UNITS_PER_LOGIT: i32 = 400;

/// In either game, kings included.
pub const MOST_PIECES: usize = 32;

/// The output row for a position with this many pieces.
#[inline]
pub fn bucket(pieces: usize, buckets: usize) -> usize {
    (pieces - 2) * buckets / (MOST_PIECES - 1)
}

/// A network's answer, from the sum of its weighted, squared, clipped values, the mover's direct sum less the other's,
/// and the bucket's bias.
#[inline(always)]
pub fn output(weighed: i32, direct: i32, bias: i16) -> Value {
    let hidden =
        i64::from(weighed) * i64::from(UNITS_PER_LOGIT) / (i64::from(HIDDEN_ONE).pow(2) * i64::from(OUTPUT_ONE));
    Value::evaluation(hidden as i32 + direct / 2 + i32::from(bias))
}
