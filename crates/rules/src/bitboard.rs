//! Sets of squares, one bit a square.

use core::fmt::Debug;
use core::ops::{BitAnd, BitOr, BitXor, Not, Shl};

use crate::Square;

/// A set of squares: `u64` in chess, `u128` in xiangqi.
pub trait Bitboard:
    Copy
    + Debug
    + Eq
    + Send
    + Sync
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
{
    const EMPTY: Self;

    /// The set of one square.
    fn of(square: Square) -> Self;

    fn count(self) -> usize;

    /// The lowest square.
    fn first(self) -> Option<Square>;

    /// Removes the lowest square from a set that is not empty.
    fn take_first(&mut self) -> Square;

    /// The squares, lowest first.
    fn squares(self) -> impl Iterator<Item = Square>;

    /// The squares that pass a test.
    #[inline(always)]
    fn filter(self, mut passes: impl FnMut(Square) -> bool) -> Self {
        let mut kept = Self::EMPTY;
        for square in self.squares() {
            kept = kept | if passes(square) { Self::of(square) } else { Self::EMPTY };
        }
        kept
    }

    #[inline]
    fn any(self) -> bool {
        self != Self::EMPTY
    }

    #[inline]
    fn has(self, square: Square) -> bool {
        (self & Self::of(square)).any()
    }
}

macro_rules! impl_bitboard {
    ($($bits:ty: $shift:expr),*) => {$(
        impl Bitboard for $bits {
            const EMPTY: Self = 0;

            #[inline]
            fn of(square: Square) -> Self {
                $shift(1, square.index())
            }

            #[inline]
            fn count(self) -> usize {
                self.count_ones() as usize
            }

            #[inline]
            fn first(self) -> Option<Square> {
                self.any().then(|| Square::from_index(self.trailing_zeros() as usize))
            }

            #[inline]
            fn take_first(&mut self) -> Square {
                let first = Square::from_index(self.trailing_zeros() as usize);
                *self &= *self - 1;
                first
            }

            #[inline]
            fn squares(mut self) -> impl Iterator<Item = Square> {
                core::iter::from_fn(move || self.first().inspect(|_| self &= self - 1))
            }
        }
    )*};
}

impl_bitboard!(u64: u64::shl, u128: shifted_up);

/// WebAssembly calls a function for a 128-bit shift, unless the shift is known to be below 64. For a GPU, LLVM 22 turns
/// the low word of `!(1 << by)` into a rotation, which is wrong from 64 on.
const SHIFTS_BY_HALVES: bool = cfg!(any(target_family = "wasm", target_arch = "nvptx64"));

/// `bits << by`.
#[inline(always)]
pub(crate) fn shifted_up(bits: u128, by: usize) -> u128 {
    if SHIFTS_BY_HALVES { (if by < 64 { bits } else { bits << 64 }) << (by % 64) } else { bits << by }
}

/// `bits >> by`.
#[inline(always)]
pub(crate) fn shifted_down(bits: u128, by: usize) -> u128 {
    if SHIFTS_BY_HALVES { (if by < 64 { bits } else { bits >> 64 }) >> (by % 64) } else { bits >> by }
}
