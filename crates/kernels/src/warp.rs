//! A GPU runs its threads in warps of 32, whose lanes take each instruction together. A processor stands in for one by
//! running the lanes in turn.

use alloc::string::String;
use core::ops::Range;

use crate::machine;

pub const WARP: usize = 32;

/// A job for many warps. The value holds its arguments.
pub trait Kernel {
    /// The warps that run on one multiprocessor and may wait for each other.
    const BLOCK: usize = 2;

    /// Its name in `entries.rs`.
    fn entry() -> String;

    /// # Safety
    /// Every pointer in `self` has room for what its field says, in memory that nothing else uses during the launch.
    unsafe fn run(&self, warp: Warp);
}

#[derive(Clone, Copy, Debug)]
pub struct Warp {
    pub number: usize,
}

impl Warp {
    /// The lanes that this thread plays: its own on a GPU, and all of them on a processor.
    #[inline(always)]
    pub(crate) fn lanes(self) -> Range<usize> {
        machine::lanes()
    }

    /// A lane, counted through all warps.
    #[inline(always)]
    pub(crate) fn thread(self, lane: usize) -> usize {
        self.number * WARP + lane
    }

    #[inline(always)]
    pub(crate) fn threads(self) -> Range<usize> {
        self.thread(self.lanes().start)..self.thread(self.lanes().end)
    }

    /// True for one thread.
    #[inline(always)]
    pub(crate) fn leads(self) -> bool {
        self.lanes().start == 0
    }

    /// Shares the items up to `count` among the lanes.
    #[inline(always)]
    pub(crate) fn share(self, count: usize, mut work: impl FnMut(usize)) {
        for mut item in self.lanes() {
            while item < count {
                work(item);
                item += WARP;
            }
        }
    }

    /// The sum of what each thread has added up for its lanes.
    #[inline(always)]
    pub(crate) fn total(self, own: i32) -> i32 {
        machine::total(own, i32::wrapping_add)
    }

    #[inline(always)]
    pub(crate) fn float_total(self, own: f32) -> f32 {
        let add = |a: i32, b: i32| (f32::from_bits(a as u32) + f32::from_bits(b as u32)).to_bits() as i32;
        f32::from_bits(machine::total(own.to_bits() as i32, add) as u32)
    }
}

#[inline(always)]
pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + machine::exponential(-logit))
}
