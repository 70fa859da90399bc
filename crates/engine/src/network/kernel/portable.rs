//! Plain loops, which compilers turn into the vector instructions of whichever kernel they are inlined in.

use std::ops::{Add, Sub};

use super::{Accumulators, Block, EngineGame, HIDDEN_ONE, LANES, Network, Value};

impl Block {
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
