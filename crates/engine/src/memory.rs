//! Long arrays that are read all over: the hash table, a network's rows, the histories.
#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::{io, slice};

use bytemuck::Zeroable;
use memmap2::{MmapMut, MmapRaw};

const SMALL_PAGE: usize = 4 << 10;
const HUGE_PAGE: usize = 2 << 20;

/// An array on pages of its own. They come from the system already zeroed and only when touched, so even a large one is
/// ready at once. Items are never dropped.
#[derive(Debug)]
pub struct Pages<T> {
    memory: MmapRaw,
    count: usize,
    items: PhantomData<T>,
}

impl<T: Zeroable> Pages<T> {
    pub fn try_zeroed(count: usize) -> io::Result<Self> {
        const { assert!(align_of::<T>() <= SMALL_PAGE) };
        let bytes = count.checked_mul(size_of::<T>()).ok_or(io::ErrorKind::OutOfMemory)?;
        let page = if bytes >= HUGE_PAGE / 2 { HUGE_PAGE } else { SMALL_PAGE };
        let memory = MmapMut::map_anon(bytes.checked_next_multiple_of(page).ok_or(io::ErrorKind::OutOfMemory)?)?;
        // Huge pages spare most address translations. Where they are refused, reading is only slower.
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Ok(Self { memory: memory.into(), count, items: PhantomData })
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
        // SAFETY: the mapping is private, aligned, long enough and lives as long as `self`, and zeros are valid items.
        unsafe { slice::from_raw_parts(self.memory.as_mut_ptr().cast(), self.count) }
    }
}

impl<T> DerefMut for Pages<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as above, and `&mut self` rules out any other user.
        unsafe { slice::from_raw_parts_mut(self.memory.as_mut_ptr().cast(), self.count) }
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
