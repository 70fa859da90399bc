//! A processor in a GPU's place: one thread plays all of a warp's lanes in turn.

use core::mem::MaybeUninit;
use core::ops::Range;

use crate::WARP;

/// The lanes that one thread plays.
pub const OWN_LANES: usize = WARP;

pub fn lanes() -> Range<usize> {
    0..WARP
}

pub fn from_lane<T: Copy>(values: &[T; OWN_LANES], lane: usize) -> T {
    values[lane]
}

/// A bit for each lane.
pub fn ballot(votes: [bool; OWN_LANES]) -> u32 {
    votes.into_iter().rfold(0, |lanes, vote| lanes << 1 | u32::from(vote))
}

pub fn total(own: i32, _: impl Fn(i32, i32) -> i32) -> i32 {
    own
}

/// Waits for the other lanes, and shows them what this one has written.
pub fn converge() {}

/// Waits for the other warps of the block. That is only for speed: warps that run the same code at the same time
/// share its fetching, which would otherwise take half of the time in self-play.
pub fn regroup() {}

/// Has the loads before it all begin before any is waited for.
pub fn end_loads() {}

/// Starts to bring a word into the nearest cache. What it returns is only for [`wait_for`].
pub unsafe fn touch(_: *const u32) -> u32 {
    0
}

pub fn wait_for(_: u32) {}

/// The same bits, with nothing for the compiler to know about them.
pub fn opaque(bits: MaybeUninit<u64>) -> MaybeUninit<u64> {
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

pub unsafe fn add_to_whole(sum: *mut i32, term: i32) {
    // SAFETY: the caller's pointer is valid.
    unsafe { *sum += term };
}

#[inline(always)]
pub fn clipped(value: i32, most: i32) -> i32 {
    value.clamp(0, most)
}

/// The second and the fourth, each in its half of the word.
#[inline(always)]
pub fn odd_bytes(word: u32) -> u32 {
    word >> 8 & 0x00ff_00ff
}

#[inline(always)]
pub fn square_root(x: f32) -> f32 {
    x.sqrt()
}

#[inline(always)]
pub fn exponential(x: f32) -> f32 {
    x.exp()
}
