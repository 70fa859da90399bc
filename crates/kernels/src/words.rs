//! Reading and copying in a GPU's widest words. Left to itself, the compiler copies a small value field by field,
//! and a large one byte by byte, and each piece is a trip to memory of its own.

use core::mem::{MaybeUninit, needs_drop};

use crate::machine::{opaque, touch};

/// A xiangqi position is the largest value that is copied.
const MOST_WORDS: usize = 18;

#[derive(Clone, Copy)]
#[repr(C, align(16))]
struct Word([MaybeUninit<u64>; 2]);

/// # Safety
/// Both pointers are valid for a `T`. They may be the same.
#[inline(always)]
pub(crate) unsafe fn copy<T>(from: *const T, to: *mut T) {
    let count = const {
        assert!(align_of::<T>() >= align_of::<Word>() && !needs_drop::<T>());
        assert!(size_of::<T>() <= MOST_WORDS * size_of::<Word>());
        size_of::<T>() / size_of::<Word>()
    };
    let mut words = [Word([MaybeUninit::uninit(); 2]); MOST_WORDS];
    // SAFETY: a `T` is so many whole words, and a word may hold any bytes.
    unsafe {
        (0..count).for_each(|word| words[word] = Word((*from.cast::<Word>().add(word)).0.map(opaque)));
        (0..count).for_each(|word| *to.cast::<Word>().add(word) = words[word]);
    }
}

#[inline(always)]
pub(crate) fn load<T: Copy>(from: &T) -> T {
    let mut value = MaybeUninit::uninit();
    // SAFETY: the copy fills it.
    unsafe {
        copy(from, value.as_mut_ptr());
        value.assume_init()
    }
}

#[inline(always)]
pub(crate) fn store<T: Copy>(to: &mut T, value: &T) {
    // SAFETY: both are references.
    unsafe { copy(value, to) };
}

/// Brings these values into the nearest cache, all at once. Read field by field, each would be many trips to memory.
macro_rules! fetch {
    ($($value:expr),+) => {
        crate::machine::wait_for(0 $(^ crate::words::touch_all($value))+)
    };
}
pub(crate) use fetch;

#[inline(always)]
pub(crate) fn touch_all<T>(value: &T) -> u32 {
    /// The bytes that a cache fetches together.
    const SECTOR: usize = 32;
    const { assert!(align_of::<T>() >= 4) };
    let sectors = (size_of::<T>() + SECTOR.saturating_sub(align_of::<T>())).div_ceil(SECTOR);
    let offsets = (0..sectors).map(|sector| (sector * SECTOR).min(size_of::<T>() - 4));
    // SAFETY: each word is within the value.
    offsets.fold(0, |words, offset| words ^ unsafe { touch(core::ptr::from_ref(value).byte_add(offset).cast()) })
}
