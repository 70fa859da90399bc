//! The gradient of each row of weights, as the sum of its members' slopes.

use alloc::string::String;
use core::array::from_fn;

use super::Layout;
use crate::machine::{add_to, take_number};
use crate::{Kernel, Warp};

/// A warp adds up this many members of a row, so that the busiest rows are shared among many.
pub const CHUNK: usize = 128;

/// Eight numbers, each the upper half of a float.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(16))]
pub struct Slopes([u32; Self::COUNT / 2]);

impl Slopes {
    pub const COUNT: usize = 8;

    #[inline(always)]
    pub(super) fn new(slope: impl Fn(usize) -> f32) -> Self {
        let upper_half = |place| (slope(place).to_bits() + 0x8000) & 0xffff_0000;
        Self(from_fn(|word| upper_half(2 * word) >> 16 | upper_half(2 * word + 1)))
    }

    #[inline(always)]
    fn get(&self, place: usize) -> f32 {
        f32::from_bits(if place.is_multiple_of(2) { self.0[place / 2] << 16 } else { self.0[place / 2] & 0xffff_0000 })
    }
}

/// The numbers of as many members as are fetched at once.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(16))]
pub struct Members([u16; Self::COUNT]);

impl Members {
    pub const COUNT: usize = 8;
}

/// Each has a cache line to itself, since the counts of one line are made one at a time.
#[derive(Debug)]
#[repr(C, align(128))]
pub struct Counter(u32);

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Chunk {
    row: u32,
    first: u32,
}

/// Which slopes go to which rows.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Roll {
    /// For each member a row of slopes, and the slope of the direct weight or bias that goes with a row that it is in.
    pub slopes: *mut Slopes,
    pub linear_slopes: *mut f32,
    /// For each row, room for `most_members`, which is a multiple of [`Members::COUNT`].
    pub members: *mut Members,
    pub most_members: usize,
    /// The chunks, and then the members of each row. They begin at zero.
    pub counters: *mut Counter,
    pub chunks: *mut Chunk,
}

impl Roll {
    #[inline(always)]
    pub(super) unsafe fn slopes(&self, layout: &Layout, member: usize, part: usize) -> *mut Slopes {
        // SAFETY: the caller names a member, and a part of its row.
        unsafe { self.slopes.add(member * (layout.width / Slopes::COUNT) + part) }
    }

    #[inline(always)]
    pub(super) unsafe fn enrol(&self, row: usize, member: usize) {
        // SAFETY: each number is given out once, and there is room for every member in every row.
        unsafe {
            let place = take_number(self.counters.add(1 + row).cast());
            *self.members.cast::<u16>().add(row * self.most_members + place as usize) = member as u16;
            if (place as usize).is_multiple_of(CHUNK) {
                *self.chunks.add(take_number(self.counters.cast()) as usize) = Chunk { row: row as u32, first: place };
            }
        }
    }
}

#[derive(Debug)]
#[repr(C)]
pub struct Gather {
    pub layout: Layout,
    pub roll: Roll,
    /// Laid out as the parameters are. It is added to.
    pub gradient: *mut f32,
    /// The number launched.
    pub warps: usize,
}

impl Gather {
    #[inline(always)]
    unsafe fn add_up(&self, warp: Warp, Chunk { row, first }: Chunk) {
        let (layout, roll, row, first) = (&self.layout, &self.roll, row as usize, first as usize);
        // SAFETY: a chunk lies within its row's members. Places beyond their count hold old members, or zeros.
        unsafe {
            let count = ((*roll.counters.add(1 + row)).0 as usize - first).min(CHUNK);
            let members = roll.members.add((row * roll.most_members + first) / Members::COUNT);
            warp.share(layout.width / Slopes::COUNT, |part| {
                let mut sums = [0.0; Slopes::COUNT];
                for group in 0..count.div_ceil(Members::COUNT) {
                    let fetched = (*members.add(group)).0.map(|member| *roll.slopes(layout, member.into(), part));
                    for (place, slopes) in fetched.into_iter().enumerate() {
                        let share = f32::from(group * Members::COUNT + place < count);
                        sums = from_fn(|neuron| sums[neuron] + share * slopes.get(neuron));
                    }
                }
                for (neuron, sum) in sums.into_iter().enumerate() {
                    add_to(self.gradient.add(row * layout.width + part * Slopes::COUNT + neuron), sum);
                }
            });

            let linear = match row.checked_sub(layout.output_row(0, 0)) {
                Some(output_row) => layout.output_bias(output_row / 2),
                None if row < layout.per_plane => layout.direct(row),
                None => return,
            };
            let mut sum = 0.0;
            warp.share(count, |place| sum += *roll.linear_slopes.add((*members.cast::<u16>().add(place)).into()));
            let sum = warp.float_total(sum);
            if warp.leads() {
                add_to(self.gradient.add(linear), sum);
            }
        }
    }
}

impl Kernel for Gather {
    fn entry() -> String {
        "gather".into()
    }

    #[inline(always)]
    unsafe fn run(&self, warp: Warp) {
        // SAFETY: the first counter says how many chunks there are.
        unsafe {
            for chunk in (warp.number..(*self.roll.counters).0 as usize).step_by(self.warps) {
                self.add_up(warp, *self.roll.chunks.add(chunk));
            }
        }
    }
}
