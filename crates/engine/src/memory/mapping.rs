//! Memory that comes straight from the operating system.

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
pub(super) struct Mapping<T> {
    memory: MmapRaw,
    count: usize,
    items: PhantomData<T>,
}

pub(super) fn allocate<T: Zeroable>(count: usize) -> io::Result<Mapping<T>> {
    const { assert!(align_of::<T>() <= SMALL_PAGE) };
    let bytes = count.checked_mul(size_of::<T>()).ok_or(io::ErrorKind::OutOfMemory)?;
    let page = if bytes >= HUGE_PAGE / 2 { HUGE_PAGE } else { SMALL_PAGE };
    let memory = MmapMut::map_anon(bytes.checked_next_multiple_of(page).ok_or(io::ErrorKind::OutOfMemory)?)?;
    // Huge pages spare most address translations. Where they are refused, reading is only slower.
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage);
    Ok(Mapping { memory: memory.into(), count, items: PhantomData })
}

impl<T> Deref for Mapping<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the mapping is private, aligned, long enough and lives as long as `self`, and zeros are valid items.
        unsafe { slice::from_raw_parts(self.memory.as_mut_ptr().cast(), self.count) }
    }
}

impl<T> DerefMut for Mapping<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as above, and `&mut self` rules out any other user.
        unsafe { slice::from_raw_parts_mut(self.memory.as_mut_ptr().cast(), self.count) }
    }
}
