//! Adding up rows of hidden weights, with each lane taking a *unit* of 16 neurons of one view.
//!
//! A GPU adds 32-bit words, so the numbers are made positive and summed two to a word. A carry between the halves is
//! undone by a later borrow, since each true sum fits its half.

use core::array::from_fn;

use riverrook_knowledge::PLANES;
use riverrook_knowledge::units::MOST_PIECES;

pub const UNIT: usize = 16;
/// Rows that are fetched at once.
const GROUP: usize = 8;
/// Every mark may be lost, and as many gained.
const MOST_ROWS: usize = 2 * PLANES * MOST_PIECES;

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
        (self.0[neuron / 4 * 2 + neuron % 2] >> (neuron / 2 % 2 * 16) & 0xffff) as i32 - 0x8000
    }
}

/// Each is a row's number in the first view, with that in the second above it.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(16))]
struct Group([u32; GROUP]);

/// Inputs in both views: first those to add, and then those to take away.
#[derive(Debug)]
#[repr(C)]
pub struct Rows {
    pub(crate) added: u32,
    pub(crate) length: u32,
    groups: [Group; MOST_ROWS / GROUP],
}

impl Rows {
    #[inline(always)]
    pub(crate) fn set(&mut self, index: usize, [first, second]: [u16; 2]) {
        self.groups[index % MOST_ROWS / GROUP].0[index % GROUP] = u32::from(first) | u32::from(second) << 16;
    }

    #[inline(always)]
    pub(crate) fn get(&self, index: usize, view: usize) -> usize {
        usize::from((self.groups[index % MOST_ROWS / GROUP].0[index % GROUP] >> (16 * view)) as u16)
    }

    /// `weights` points to the unit in the first row, and a row has `units` of them.
    #[inline(always)]
    pub(crate) unsafe fn apply(&self, before: Sums, view: usize, weights: *const Weights, units: u32) -> Sums {
        let (added, length) = (self.added, self.length);
        let (mut sums, mut first) = ([0u32; UNIT / 2], 0);
        while first < length {
            let group = self.groups[first as usize % MOST_ROWS / GROUP];
            let rows: [Weights; GROUP] = from_fn(|place| {
                let row = if first + (place as u32) < length { group.0[place] >> (16 * view) & 0xffff } else { 0 };
                // SAFETY: the caller has a row for each input.
                unsafe { *weights.add((row * units) as usize) }
            });
            for (place, row) in rows.into_iter().enumerate() {
                let index = first + place as u32;
                let sign = if index < added { 1 } else { u32::from(index < length).wrapping_neg() };
                for (word, sum) in sums.iter_mut().enumerate() {
                    *sum = sum.wrapping_add((row.0[word / 2] >> (word % 2 * 8) & 0x00ff_00ff).wrapping_mul(sign));
                }
            }
            first += GROUP as u32;
        }
        let offsets = added.wrapping_sub(length - added).wrapping_mul(0x0080_0080);
        Sums(from_fn(|word| before.0[word].wrapping_add(sums[word]).wrapping_sub(offsets)))
    }
}
