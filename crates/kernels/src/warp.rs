//! A GPU runs its threads in warps of 32, whose lanes take each instruction together. A processor stands in for one by
//! running the lanes in turn. This file has all that differs between the two.

use alloc::string::String;
use core::mem::MaybeUninit;
use core::ops::Range;

pub(crate) use machine::{add_to, converge, opaque, square_root, take_number};

pub const WARP: usize = 32;

/// A job for many warps. The value holds its arguments.
pub trait Kernel {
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

    /// The same, counted through all warps.
    #[inline(always)]
    pub(crate) fn threads(self) -> Range<usize> {
        self.number * WARP + self.lanes().start..self.number * WARP + self.lanes().end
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

#[cfg(not(target_arch = "nvptx64"))]
mod machine {
    pub fn lanes() -> super::Range<usize> {
        0..super::WARP
    }

    pub fn total(own: i32, _: impl Fn(i32, i32) -> i32) -> i32 {
        own
    }

    /// Waits for the other lanes, and shows them what this one has written.
    pub fn converge() {}

    /// The same bits, with nothing for the compiler to know about them.
    pub fn opaque(bits: super::MaybeUninit<u64>) -> super::MaybeUninit<u64> {
        bits
    }

    /// Counts one up, and returns the count before. Other threads may do the same at once.
    pub unsafe fn take_number(counter: *mut u32) -> u32 {
        // SAFETY: the caller's pointer is valid.
        unsafe { counter.replace(*counter + 1) }
    }

    /// Other threads may do the same at once.
    pub unsafe fn add_to(sum: *mut f32, term: f32) {
        // SAFETY: the caller's pointer is valid.
        unsafe { *sum += term };
    }

    #[inline(always)]
    pub fn square_root(x: f32) -> f32 {
        x.sqrt()
    }

    #[inline(always)]
    pub fn exponential(x: f32) -> f32 {
        x.exp()
    }
}

#[cfg(target_arch = "nvptx64")]
mod machine {
    use core::arch::{asm, nvptx};

    #[inline(always)]
    pub fn lanes() -> super::Range<usize> {
        // SAFETY: it reads a register that every thread has.
        let lane = unsafe { nvptx::_thread_idx_x() } as usize % super::WARP;
        lane..lane + 1
    }

    #[inline(always)]
    pub fn total(own: i32, add: impl Fn(i32, i32) -> i32) -> i32 {
        [16, 8, 4, 2, 1].into_iter().fold(own, |sum, distance: u32| {
            let other: i32;
            // SAFETY: all lanes of a warp come here together.
            unsafe {
                asm!("shfl.sync.bfly.b32 {}, {}, {}, 31, -1;", out(reg32) other, in(reg32) sum, in(reg32) distance, options(nomem));
            }
            add(sum, other)
        })
    }

    #[inline(always)]
    pub fn converge() {
        // SAFETY: all lanes of a warp come here equally often.
        unsafe { asm!("bar.warp.sync -1;") };
    }

    #[inline(always)]
    pub fn opaque(mut bits: super::MaybeUninit<u64>) -> super::MaybeUninit<u64> {
        // SAFETY: it does nothing.
        unsafe { asm!("/* {} */", inout(reg64) bits, options(pure, nomem)) };
        bits
    }

    #[inline(always)]
    pub unsafe fn take_number(counter: *mut u32) -> u32 {
        let number;
        // SAFETY: the caller's pointer is valid.
        unsafe { asm!("atom.global.add.u32 {}, [{}], 1;", out(reg32) number, in(reg64) counter) };
        number
    }

    #[inline(always)]
    pub unsafe fn add_to(sum: *mut f32, term: f32) {
        // SAFETY: the caller's pointer is valid.
        unsafe { asm!("red.global.add.f32 [{}], {};", in(reg64) sum, in(reg32) term) };
    }

    #[inline(always)]
    pub fn square_root(x: f32) -> f32 {
        let root;
        // SAFETY: it only computes.
        unsafe { asm!("sqrt.approx.f32 {}, {};", out(reg32) root, in(reg32) x, options(pure, nomem)) };
        root
    }

    #[inline(always)]
    pub fn exponential(x: f32) -> f32 {
        let power;
        let exponent = x * core::f32::consts::LOG2_E;
        // SAFETY: it only computes.
        unsafe { asm!("ex2.approx.f32 {}, {};", out(reg32) power, in(reg32) exponent, options(pure, nomem)) };
        power
    }
}
