//! The moves of all nodes on the path, each with its rank.

use core::ops::Range;

use riverrook_rules::Move;

pub(super) const LISTED: usize = 768;
/// Moves that are fetched at once.
const GROUP: usize = 8;

/// A move, with its rank in the bits above it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Listing(i32);

impl Listing {
    /// A move with this rank is never picked.
    pub const BARRED: i32 = i16::MIN as i32;

    #[inline(always)]
    pub fn new(mv: Move, rank: i32) -> Self {
        Self(rank << 16 | i32::from(mv.to_bits()))
    }

    #[inline(always)]
    pub fn mv(self) -> Move {
        Move::from_bits(self.0 as u16)
    }

    #[inline(always)]
    pub fn rank(self) -> i32 {
        self.0 >> 16
    }
}

#[derive(Debug)]
#[repr(C, align(32))]
pub(super) struct List(pub [Listing; LISTED]);

#[derive(Clone, Copy)]
#[repr(C, align(32))]
struct Group([Listing; GROUP]);

impl List {
    /// About as many moves as a node has, from `place` on.
    #[inline(always)]
    pub fn head(&self, place: usize) -> &[Listing; 32] {
        self.0[place.min(LISTED - 32)..].first_chunk().expect("so many are left")
    }

    /// The best move at these `places` whose rank is not among the `skipped`, with its place.
    #[inline(always)]
    pub fn best(&self, places: Range<u32>, skipped: Range<i32>) -> Option<(usize, Listing)> {
        // One comparison for each range, and no branch.
        let within = |number: u32, start: u32, end: u32| number.wrapping_sub(start) < end.wrapping_sub(start);
        let (mut best, mut first) =
            ((0, Listing(Listing::BARRED << 16 | 0xffff)), places.start / GROUP as u32 * GROUP as u32);
        while first < places.end {
            // SAFETY: the list is a whole number of groups.
            let group = unsafe { *self.0.as_ptr().add(first as usize).cast::<Group>() };
            for offset in 0..GROUP {
                let (place, listing) = (first + offset as u32, group.0[offset]);
                let is_skipped = within(listing.0 as u32, (skipped.start << 16) as u32, (skipped.end << 16) as u32);
                let is_better = within(place, places.start, places.end) & !is_skipped & (listing > best.1);
                best = if is_better { (place, listing) } else { best };
            }
            first += GROUP as u32;
        }
        (best.1.rank() > Listing::BARRED).then_some((best.0 as usize, best.1))
    }
}
