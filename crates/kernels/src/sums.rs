//! Adding up rows of hidden weights, with each lane taking a *unit* of 16 neurons of one view.
//!
//! A GPU adds 32-bit words, so the numbers are made positive and summed two to a word. A carry between the halves is
//! undone by a later borrow, since each true sum fits its half.

use core::array::from_fn;

use riverrook_knowledge::PLANES;
use riverrook_knowledge::units::MOST_PIECES;

use crate::machine::{end_loads, odd_bytes};

pub const UNIT: usize = 16;
/// Rows that are fetched at once.
const GROUP: usize = 8;
/// Every mark may be lost, and as many gained.
const MOST_ROWS: usize = 2 * PLANES * MOST_PIECES;
const NUMBER_BITS: u32 = 14;

/// A unit of a row of weights, each a byte as [`Weights::byte`] makes it.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(16))]
pub struct Weights([u32; UNIT / 4]);

impl Weights {
    #[inline(always)]
    pub fn byte(weight: i8) -> u8 {
        weight as u8 ^ 0x80
    }
}

/// A unit of an accumulator. Of each four neurons, one word holds the even ones and the next the odd.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(16))]
pub struct Sums([u32; UNIT / 2]);

impl Sums {
    #[inline(always)]
    pub fn new(values: [i16; UNIT]) -> Self {
        let half = |neuron: usize| u32::from(values[neuron] as u16 ^ 0x8000);
        Self(from_fn(|word| half(word / 2 * 4 + word % 2) | half(word / 2 * 4 + word % 2 + 2) << 16))
    }

    #[inline(always)]
    pub(crate) fn value(&self, neuron: usize) -> i32 {
        (((self.0[neuron / 4 * 2 + neuron % 2] ^ 0x8000_8000) >> (neuron / 2 % 2 * 16)) as i16).into()
    }
}

/// Each is a row in the first view, with that in the second above it. A row is its number, below two bits for a sign.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
pub(crate) struct Group([u32; GROUP]);

/// Inputs in both views, to be added or taken away.
#[derive(Debug)]
#[repr(C)]
pub struct Rows([Group; MOST_ROWS / GROUP]);

/// What is fetched of some [`Rows`] once, before each lane adds them.
#[derive(Clone, Copy)]
pub(crate) struct Head {
    /// The [first](Rows::first).
    pub group: Group,
    pub length: u32,
    /// The sum of the signs.
    pub surplus: i32,
}

impl Rows {
    /// The places that `length` rows take. Those beyond the rows must be set with a sign of 0.
    #[inline(always)]
    pub(crate) fn padded(length: usize) -> usize {
        length.next_multiple_of(GROUP)
    }

    #[inline(always)]
    pub(crate) unsafe fn set(rows: *mut Self, index: usize, [first, second]: [u16; 2], sign: i32) {
        let row = |number: u16| u32::from(number | (sign as u16) << NUMBER_BITS);
        // SAFETY: the caller has this place to itself.
        unsafe { (*rows).0[index % MOST_ROWS / GROUP].0[index % GROUP] = row(first) | row(second) << 16 };
    }

    #[inline(always)]
    pub(crate) unsafe fn get(rows: *const Self, index: usize, view: usize) -> usize {
        // SAFETY: nothing else writes to this place.
        let row = unsafe { (*rows).0[index % MOST_ROWS / GROUP].0[index % GROUP] };
        (row >> (16 * view)) as usize % (1 << NUMBER_BITS)
    }

    #[inline(always)]
    pub(crate) fn first(&self) -> Group {
        self.0[0]
    }

    /// Adds the rows to `before`. `weights` points to the unit in the first row, and a row has `units` of them.
    #[inline(always)]
    pub(crate) unsafe fn apply(
        &self,
        Head { group: mut next, length, surplus }: Head,
        before: Sums,
        view: usize,
        weights: *const Weights,
        units: u32,
    ) -> Sums {
        // Summing whole words and their odd bytes takes fewer instructions than summing the even bytes and the odd.
        let offsets = |word: u32| [word.wrapping_mul(-surplus as u32); UNIT / 4];
        let (mut wholes, mut odds, mut first) = (offsets(0x8080_8080), offsets(0x0080_0080), 0);
        while first < length {
            let group = next.0.map(|rows| (rows << (16 - 16 * view)) as i32);
            // SAFETY: the caller has a row for each input.
            let fetch = |row: i32| unsafe {
                let number = (row >> 16) as u32 % (1 << NUMBER_BITS);
                (*weights.byte_add(number as usize * (units * UNIT as u32) as usize)).0
            };
            let fetched = group.map(fetch);
            first += GROUP as u32;
            if first < length {
                next = self.0[first as usize % MOST_ROWS / GROUP];
            }
            end_loads();
            for row in 0..GROUP {
                let sign = (group[row] >> (16 + NUMBER_BITS)) as u32;
                for (place, &word) in fetched[row].iter().enumerate() {
                    wholes[place] = wholes[place].wrapping_add(word.wrapping_mul(sign));
                    odds[place] = odds[place].wrapping_add(odd_bytes(word).wrapping_mul(sign));
                }
            }
        }
        Sums(from_fn(|word| {
            let (whole, odd) = (wholes[word / 2], odds[word / 2]);
            before.0[word].wrapping_add(if word % 2 == 0 { whole.wrapping_sub(odd << 8) } else { odd })
        }))
    }
}
