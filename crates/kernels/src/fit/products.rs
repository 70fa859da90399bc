//! The gradient of the head's weights. Each is a sum, over the examples, of a neuron's slope times one of its inputs.

use alloc::string::String;

use riverrook_knowledge::head::{self, NEURONS, PASSED, READ};

use crate::warp::add_to;
use crate::{Kernel, Warp};

/// A thread adds up this many examples for one weight.
const EXAMPLES_PER_THREAD: usize = 128;

/// Where those factors lie in what [`Forward`](super::Forward) notes of an example: first the second layer's inputs,
/// then the values that the output reads, and then a slope for each row of weights.
#[derive(Clone, Copy, Debug)]
pub struct Notes(pub head::Layout);

impl Notes {
    #[inline(always)]
    pub(super) fn value(self, place: usize) -> usize {
        self.0.inputs() + place
    }

    #[inline(always)]
    pub(super) fn slope(self, row: usize) -> usize {
        self.value(READ) + row
    }

    #[inline(always)]
    pub fn length(self) -> usize {
        self.slope(2 * NEURONS + self.0.buckets)
    }

    #[inline(always)]
    fn factors(self, weight: usize) -> (usize, usize) {
        let (third, output) = (self.0.third(0).start, self.0.output(0).start);
        let (first_row, first_input, inputs, place) = match weight {
            _ if weight < third => (0, 0, self.0.inputs(), weight),
            _ if weight < output => (NEURONS, self.value(0), PASSED, weight - third),
            _ => (2 * NEURONS, self.value(0), READ, weight - output),
        };
        (self.slope(first_row + place / inputs), first_input + place % inputs)
    }
}

#[derive(Debug)]
#[repr(C)]
pub struct Products {
    pub layout: super::Layout,
    /// For `count` examples.
    pub notes: *const f32,
    pub count: usize,
    /// Laid out as the parameters are. It is added to.
    pub gradient: *mut f32,
}

impl Products {
    #[inline(always)]
    pub fn threads(&self) -> usize {
        self.layout.head().weights() * self.count.div_ceil(EXAMPLES_PER_THREAD)
    }
}

impl Kernel for Products {
    fn entry() -> String {
        "products".into()
    }

    #[inline(always)]
    unsafe fn run(&self, warp: Warp) {
        let (notes, weights) = (Notes(self.layout.head()), self.layout.head().weights());
        for thread in warp.threads().filter(|&thread| thread < self.threads()) {
            let (first, weight) = (thread / weights * EXAMPLES_PER_THREAD, thread % weights);
            let (slope, input) = notes.factors(weight);
            // SAFETY: there are notes for so many examples, and the weight is one of the head's.
            unsafe {
                let noted = |example: usize, place| *self.notes.add(example * notes.length() + place);
                let examples = first..self.count.min(first + EXAMPLES_PER_THREAD);
                let sum = examples.map(|example| noted(example, slope) * noted(example, input)).sum();
                add_to(self.gradient.add(self.layout.head_start() + weight), sum);
            }
        }
    }
}
