//! The network's [head](riverrook_knowledge::head). It is small and has no rows to choose, so each lane takes its own
//! position through it, and all lanes read the same weights.

use core::array::from_fn;

use riverrook_knowledge::head::{self, FACTS, NEURONS, READ};

use crate::sums::{Sums, UNIT};

/// What one input adds to each neuron of a layer.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(16))]
pub struct Column(pub [i32; NEURONS]);

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Head {
    /// The second layer's and then the third's, or null if the network has no head.
    pub columns: *const Column,
    /// By bucket.
    pub output: *const [i16; READ],
}

/// Adds `inputs` by the next columns.
#[inline(always)]
unsafe fn feed(sums: &mut [i32; NEURONS], columns: &mut *const Column, inputs: impl IntoIterator<Item = i16>) {
    for input in inputs {
        // SAFETY: the caller has a column for each input.
        let Column(weights) = unsafe { **columns };
        *sums = from_fn(|neuron| sums[neuron].wrapping_add(i32::from(input) * weights[neuron]));
        *columns = columns.wrapping_add(1);
    }
}

impl Head {
    /// `views` has the mover's accumulator first.
    #[inline(always)]
    pub(super) unsafe fn evaluate(self, views: [&[Sums]; 2], facts: [i16; FACTS], bucket: usize) -> i32 {
        let (mut second, mut third, mut columns) = ([0; NEURONS], [0; NEURONS], self.columns);
        // SAFETY: the head is for this width, and has this bucket.
        unsafe {
            for view in views {
                for &unit in view {
                    let inputs: [i16; UNIT] = from_fn(|neuron| head::squared(unit.value(neuron) as i16));
                    feed(&mut second, &mut columns, inputs);
                }
            }
            feed(&mut second, &mut columns, facts);
            head::output(
                second,
                #[inline(always)]
                |passed| {
                    feed(&mut third, &mut columns, passed);
                    third
                },
                &*self.output.add(bucket),
            )
        }
    }
}
