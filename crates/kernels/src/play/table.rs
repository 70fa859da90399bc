//! A game's own small hash table.

use riverrook_knowledge::Value;
use riverrook_rules::Move;

use super::player::Cursor;

const ENTRIES: usize = 2048;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Bound {
    None = 0,
    Lower,
    Upper,
    Exact,
}

impl Bound {
    #[inline(always)]
    pub fn is_floor(self) -> bool {
        matches!(self, Self::Lower | Self::Exact)
    }

    /// Whether a `score` with this bound shows on which side of `threshold` the truth lies.
    #[inline(always)]
    pub fn settles(self, score: Value, threshold: Value) -> bool {
        self == Self::Exact || self == if score >= threshold { Self::Lower } else { Self::Upper }
    }
}

#[derive(Clone, Copy, Debug)]
#[repr(align(8))]
struct Entry {
    check: u16,
    mv: Move,
    score: i16,
    depth: i8,
    bound: Bound,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Stored {
    pub mv: Move,
    pub score: Value,
    pub depth: i8,
    pub bound: Bound,
}

#[derive(Debug)]
pub(super) struct Table([Entry; ENTRIES]);

#[inline(always)]
fn slot_and_check(key: u64, at: &Cursor) -> (usize, u16) {
    (key as usize % ENTRIES, (key >> 48) as u16 ^ at.salt as u16)
}

impl Table {
    #[inline(always)]
    pub fn probe(&self, key: u64, at: &Cursor) -> Stored {
        let (slot, wanted) = slot_and_check(key, at);
        let Entry { check, mv, score, depth, bound } = self.0[slot];
        let (mv, bound) = if check == wanted { (mv, bound) } else { (Move::NULL, Bound::None) };
        Stored { mv, score: Value(score.into()).seen_from_above(at.ply.into()), depth, bound }
    }

    #[inline(always)]
    pub fn store(&mut self, key: u64, at: &Cursor, Stored { mv, score, depth, bound }: Stored) {
        let (slot, check) = slot_and_check(key, at);
        let old = self.0[slot];
        if old.check != check || depth + 2 >= old.depth {
            // A ruling holds only for the path that led to it.
            let bound = if score.is_ruling() { Bound::None } else { bound };
            self.0[slot] = Entry { check, mv, score: score.seen_from_above(-i32::from(at.ply)).0 as i16, depth, bound };
        }
    }
}
