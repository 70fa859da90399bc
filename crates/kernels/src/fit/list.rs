//! From samples to their inputs, with one thread for each.

use alloc::format;
use alloc::string::String;
use core::marker::PhantomData;

use riverrook_knowledge::{Inputs, Knowledge};

use super::Sample;
use crate::sums::Rows;
use crate::{Kernel, Warp};

#[derive(Debug)]
#[repr(C)]
pub struct Example {
    pub(super) label: f32,
    pub(super) pieces: u32,
    pub(super) length: u32,
    pub(super) rows: Rows,
}

/// A way through all `count` samples in long strides. The stride shares no factor with the count.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Order {
    pub count: u32,
    pub stride: u32,
}

#[derive(Debug)]
#[repr(C)]
pub struct List<G> {
    pub inputs: *const Inputs,
    pub samples: *const Sample,
    pub order: Order,
    /// The samples to take, by their places in the order.
    pub first: usize,
    pub count: usize,
    /// Room for `count`.
    pub examples: *mut Example,
    pub game: PhantomData<G>,
}

impl<G: Knowledge> Kernel for List<G> {
    fn entry() -> String {
        format!("list_{}", G::KIND)
    }

    #[inline(always)]
    unsafe fn run(&self, warp: Warp) {
        for slot in warp.threads().filter(|&slot| slot < self.count) {
            let index = (self.first + slot) as u64 * u64::from(self.order.stride) % u64::from(self.order.count);
            // SAFETY: the order stays within the samples, and each thread has its own example.
            let (inputs, sample, example) =
                unsafe { (&*self.inputs, *self.samples.add(index as usize), &mut *self.examples.add(slot)) };
            // SAFETY: it is a reference.
            let mut set = |index, inputs, sign| unsafe { Rows::set(&mut example.rows, index, inputs, sign) };
            let mut length = 0;
            let pieces = sample.for_each_input::<G>(
                inputs,
                sample.pieces(),
                slot % 2 == 1,
                #[inline(always)]
                |inputs| {
                    set(length, inputs, 1);
                    length += 1;
                },
            );
            (length..Rows::padded(length)).for_each(|index| set(index, [0; 2], 0));
            (example.label, example.pieces, example.length) = (sample.label(), pieces as u32, length as u32);
        }
    }
}
