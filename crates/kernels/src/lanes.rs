//! How the lanes of a warp help each other.

use core::array::from_fn;

use crate::WARP;
use crate::machine::{self, converge};

/// A value for each lane. On a GPU it is a thread's own variable, which the other lanes can read.
#[derive(Clone, Copy)]
pub(crate) struct Lanes<T>([T; machine::OWN_LANES]);

impl<T: Copy> Lanes<T> {
    #[inline(always)]
    pub fn new(mut value: impl FnMut(usize) -> T) -> Self {
        Self(from_fn(
            #[inline(always)]
            |place| value(machine::lanes().start + place),
        ))
    }

    /// The value of a lane that this thread plays.
    #[inline(always)]
    pub fn own(&mut self, lane: usize) -> &mut T {
        &mut self.0[lane % machine::OWN_LANES]
    }

    /// The value of any lane. All lanes must ask together.
    #[inline(always)]
    pub fn get(&self, lane: usize) -> T {
        machine::from_lane(&self.0, lane % WARP)
    }

    /// Each value is a job of `count` items. The lanes share all the items evenly, whoever they belong to, and `work`
    /// is given the job's lane, the job and the item.
    #[inline(always)]
    pub fn share(mut self, count: impl Fn(T) -> u32, mut work: impl FnMut(usize, T, usize)) {
        converge();
        let mut ends = Lanes::new(|lane| count(*self.own(lane)));
        for distance in [1, 2, 4, 8, 16] {
            ends = Lanes::new(|lane| *ends.own(lane) + ends.get(lane + WARP - distance) * u32::from(lane >= distance));
        }
        let total = ends.get(WARP - 1);
        for first in (0..total).step_by(WARP) {
            for item in machine::lanes().map(|lane| first + lane as u32) {
                let passed = |owner: usize, step| owner + step * usize::from(ends.get(owner + step - 1) <= item);
                let owner = [16, 8, 4, 2, 1].into_iter().fold(0, passed);
                let (job, end) = (self.get(owner), ends.get(owner));
                if item < total {
                    work(owner, job, (item + count(job) - end) as usize);
                }
            }
            converge();
        }
    }
}

impl Lanes<bool> {
    /// The lanes for which it is true. All lanes must ask together.
    #[inline(always)]
    pub fn holding(self) -> impl Iterator<Item = usize> {
        let mut lanes = machine::ballot(self.0);
        core::iter::from_fn(move || {
            (lanes != 0).then(|| lanes.trailing_zeros() as usize).inspect(|_| lanes &= lanes - 1)
        })
    }
}
