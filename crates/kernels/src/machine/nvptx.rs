//! NVIDIA's instructions. `processor.rs` says what each function is for.

use core::arch::{asm, nvptx};
use core::mem::MaybeUninit;
use core::ops::Range;

use crate::WARP;

pub const OWN_LANES: usize = 1;

#[inline(always)]
pub fn from_lane<T: Copy>(&[mut value]: &[T; OWN_LANES], lane: usize) -> T {
    const { assert!(align_of::<T>() >= 4) };
    for word in 0..size_of::<T>() / 4 {
        // SAFETY: all lanes of a warp come here together, and each word is replaced by that of another `T`.
        unsafe {
            let word = (&raw mut value).cast::<MaybeUninit<u32>>().add(word);
            asm!("shfl.sync.idx.b32 {0}, {0}, {1}, 31, -1;", inout(reg32) *word, in(reg32) lane as u32, options(nomem));
        }
    }
    value
}

#[inline(always)]
pub fn ballot([vote]: [bool; OWN_LANES]) -> u32 {
    let lanes;
    // SAFETY: all lanes of a warp come here together.
    unsafe {
        asm!(
            "{{ .reg .pred p; setp.ne.u32 p, {1}, 0; vote.sync.ballot.b32 {0}, p, -1; }}",
            out(reg32) lanes, in(reg32) u32::from(vote), options(nomem),
        );
    }
    lanes
}

#[inline(always)]
pub fn regroup() {
    converge();
    // SAFETY: all warps of a block come here equally often.
    unsafe { nvptx::_syncthreads() };
}

#[inline(always)]
pub fn end_loads() {
    // SAFETY: it waits only for the lanes that are here.
    unsafe { asm!("{{ .reg .b32 lanes; activemask.b32 lanes; bar.warp.sync lanes; }}") };
}

/// A real load is quicker than the instruction for prefetching.
#[inline(always)]
pub unsafe fn touch(address: *const u32) -> u32 {
    let word;
    // SAFETY: the caller's pointer is valid.
    unsafe { asm!("ld.global.u32 {}, [{}];", out(reg32) word, in(reg64) address, options(readonly)) };
    word
}

/// The driver's compiler drops a load that nothing uses, and so the word may signal a profiler.
#[inline(always)]
pub fn wait_for(word: u32) {
    // SAFETY: the signal does nothing else.
    unsafe { asm!("{{ .reg .pred p; setp.eq.u32 p, {}, 0x9e3779b9; @p pmevent 0; }}", in(reg32) word) };
}

#[inline(always)]
pub unsafe fn add_to_whole(sum: *mut i32, term: i32) {
    // SAFETY: the caller's pointer is valid.
    unsafe { asm!("red.global.add.s32 [{}], {};", in(reg64) sum, in(reg32) term) };
}

#[inline(always)]
pub fn lanes() -> Range<usize> {
    // SAFETY: it reads a register that every thread has.
    let lane = unsafe { nvptx::_thread_idx_x() } as usize % WARP;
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
pub fn opaque(mut bits: MaybeUninit<u64>) -> MaybeUninit<u64> {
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
pub fn clipped(mut value: i32, most: i32) -> i32 {
    // SAFETY: it only computes.
    unsafe {
        asm!("min.s32 {0}, {0}, {1}; max.s32 {0}, {0}, 0;", inout(reg32) value, in(reg32) most, options(pure, nomem));
    }
    value
}

#[inline(always)]
pub fn odd_bytes(word: u32) -> u32 {
    let bytes;
    // SAFETY: it only computes.
    unsafe { asm!("prmt.b32 {}, {}, 0, 0x4341;", out(reg32) bytes, in(reg32) word, options(pure, nomem)) };
    bytes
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
