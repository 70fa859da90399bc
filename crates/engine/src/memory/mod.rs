//! Long arrays that are read all over: the hash table, a network's rows, the histories.
#![allow(unsafe_code)]

#[cfg(not(target_family = "wasm"))]
mod mapping;

use std::io;
use std::ops::{Deref, DerefMut};

use bytemuck::Zeroable;

cfg_select! {
    // WebAssembly has no virtual memory.
    target_family = "wasm" => {
        type Block<T> = Box<[T]>;

        fn allocate<T: Zeroable>(count: usize) -> io::Result<Block<T>> {
            bytemuck::try_zeroed_slice_box(count).map_err(|()| io::ErrorKind::OutOfMemory.into())
        }
    }
    _ => {
        use mapping::{Mapping as Block, allocate};
    }
}

/// A long array that starts as zeros. It has pages of its own, where the system has pages to give.
#[derive(Debug)]
pub struct Pages<T>(Block<T>);

impl<T: Zeroable> Pages<T> {
    pub fn try_zeroed(count: usize) -> io::Result<Self> {
        allocate(count).map(Self)
    }

    /// Like any other allocation of a few megabytes, this is expected to succeed.
    pub fn zeroed(count: usize) -> Self {
        Self::try_zeroed(count).expect("the array fits in memory")
    }

    pub fn clear(&mut self) {
        bytemuck::fill_zeroes(self);
    }
}

impl<T> Deref for Pages<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> DerefMut for Pages<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

/// Starts to fetch memory into the processor's cache. Any address will do.
#[inline(always)]
pub(crate) fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch changes nothing, and every x86-64 processor has it.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch changes nothing, and every 64-bit ARM processor has it.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    let _ = address;
}
