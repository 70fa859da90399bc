//! The network's head: two small dense layers, which read the accumulators and add to the output. The output rows can
//! only add up what the neurons find. The head can also let one finding change the worth of another, such as a lead
//! in material that the pieces left cannot win with.
//!
//! Sums wrap, as vector instructions do. Trained weights stay far from that.

use core::ops::Range;

use riverrook_rules::Piece;

use crate::units::{HIDDEN_ONE, UNITS_PER_LOGIT};

/// In each of the two layers.
pub const NEURONS: usize = 16;
/// The second layer's inputs after the accumulators: the material, the direct path's score, and zeros.
pub const FACTS: usize = 32;
/// The second layer passes on its values and their squares.
pub const PASSED: usize = 2 * NEURONS;
/// The output reads those, and the third layer's values.
pub const READ: usize = PASSED + NEURONS;

/// The integer that stands for 1.0 in a weight and in a value.
pub const ONE: i32 = 1 << 10;
pub const MOST_VALUE: i32 = 4 * ONE;
/// What one piece counts as among the facts. The kings' counts serve as a bias.
pub const PER_PIECE: i16 = 256;
pub const DIRECT_FACT: usize = Piece::COUNT;
/// Brings a clipped accumulator's square to just below [`ONE`].
pub const SQUARE_SHIFT: u32 = 6;

/// How many there are of each piece, by its index, with the mover's as White's.
pub type Material = [u8; Piece::COUNT];

/// Where the weights lie: a row for each neuron of the second layer, for each of the third, and for each bucket.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// Of one accumulator.
    pub width: usize,
    pub buckets: usize,
}

impl Layout {
    /// The second layer's: the mover's accumulator, the other, and the facts.
    #[inline(always)]
    pub fn inputs(self) -> usize {
        2 * self.width + FACTS
    }

    #[inline(always)]
    pub fn second(self, neuron: usize) -> Range<usize> {
        row(0, neuron, self.inputs())
    }

    #[inline(always)]
    pub fn third(self, neuron: usize) -> Range<usize> {
        row(self.second(NEURONS).start, neuron, PASSED)
    }

    #[inline(always)]
    pub fn output(self, bucket: usize) -> Range<usize> {
        row(self.third(NEURONS).start, bucket, READ)
    }

    #[inline(always)]
    pub fn weights(self) -> usize {
        self.output(self.buckets).start
    }
}

#[inline(always)]
fn row(start: usize, number: usize, length: usize) -> Range<usize> {
    start + number * length..start + (number + 1) * length
}

/// An accumulator's value as an input.
#[inline(always)]
pub fn squared(value: i16) -> i16 {
    ((value.clamp(0, HIDDEN_ONE) as u16).pow(2) >> SQUARE_SHIFT) as i16
}

/// `direct` is the mover's direct sum less the other's.
#[inline(always)]
pub fn facts(material: Material, direct: i32) -> [i16; FACTS] {
    let mut facts = [0; FACTS];
    for piece in 0..Piece::COUNT {
        facts[piece] = i16::from(material[piece]).wrapping_mul(PER_PIECE);
    }
    facts[DIRECT_FACT] = (direct / 2).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
    facts
}

/// The head's share of the output, in the network's units, from the `second` layer's sums. `third` gives that layer's
/// sums, and `output` is the bucket's row.
#[inline(always)]
pub fn output(
    second: [i32; NEURONS],
    third: impl FnOnce([i16; PASSED]) -> [i32; NEURONS],
    output: &[i16; READ],
) -> i32 {
    let (mut passed, mut sum) = ([0; PASSED], 0i32);
    for neuron in 0..NEURONS {
        passed[neuron] = value(second[neuron]);
    }
    for neuron in 0..NEURONS {
        // This is the square over `ONE`, in the form that is one instruction.
        let eightfold = u32::from(passed[neuron] as u16 * 8);
        passed[NEURONS + neuron] = ((eightfold * eightfold) >> 16) as i16;
    }
    for place in 0..PASSED {
        sum = sum.wrapping_add(i32::from(passed[place]) * i32::from(output[place]));
    }
    let third = third(passed);
    for neuron in 0..NEURONS {
        sum = sum.wrapping_add(i32::from(value(third[neuron])) * i32::from(output[PASSED + neuron]));
    }
    sum / ONE * UNITS_PER_LOGIT / ONE
}

#[inline(always)]
fn value(sum: i32) -> i16 {
    (sum >> ONE.ilog2()).clamp(0, MOST_VALUE) as i16
}
