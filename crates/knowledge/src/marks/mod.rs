//! What the network is told about each piece besides its square: who threatens it, and how much it can do. It could
//! work all that out from the squares, but only with many times the neurons and the games.
//!
//! The marks say what is so, and never what it is worth. Changing their meaning makes a new network format.

pub mod chess;
mod placement;
mod reach;
pub mod xiangqi;

use core::ops::{Index, IndexMut};

pub use placement::Placement;
use reach::Reach;
use riverrook_rules::{Bitboard, Square};

/// A mark is a different input on each kind of piece, so one may stand for different things on different kinds.
#[derive(Clone, Copy, Debug)]
pub enum Mark {
    /// Every piece has this one.
    Present,
    /// These five name a kind of attacker. On a king, they name a kind that could give check from a safe square.
    ByPawn,
    ByKnight,
    ByRook,
    /// In xiangqi, a cannon that has no screen yet.
    ByBishop,
    /// In xiangqi, a cannon.
    ByQueen,
    /// Not defended.
    Loose,
    /// Attacked and not defended.
    Hanging,
    /// Attacked twice and not defended twice.
    Outnumbered,
    /// One safe move of a lesser piece would attack it.
    Harried,
    /// It shields a king from a piece that would otherwise give check.
    Pinned,
    /// Defended by a piece of little worth.
    Guarded,
    /// It has many moves, or is a passed pawn.
    Free,
    /// It has few moves.
    Cramped,
    /// It bears on the squares round the other king.
    Besieging,
    /// Its file is open.
    Open,
}

/// Marks come in planes: for each, the set of pieces that bear it.
pub const PLANES: usize = Mark::Open as usize + 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Marks<B>([B; PLANES]);

impl<B> Index<Mark> for Marks<B> {
    type Output = B;

    #[inline(always)]
    fn index(&self, mark: Mark) -> &B {
        &self.0[mark as usize]
    }
}

impl<B> IndexMut<Mark> for Marks<B> {
    #[inline(always)]
    fn index_mut(&mut self, mark: Mark) -> &mut B {
        &mut self.0[mark as usize]
    }
}

impl<B: Bitboard> Marks<B> {
    pub const NONE: Self = Self([B::EMPTY; PLANES]);

    #[inline(always)]
    fn of_presence(placement: &Placement<B>) -> Self {
        let mut marks = Self::NONE;
        marks[Mark::Present] = placement.occupied();
        marks
    }

    /// These marks, less those that `other` has `within` a set of squares.
    #[inline(always)]
    pub fn without(mut self, other: &Self, within: B) -> Self {
        for plane in 0..PLANES {
            self.0[plane] = self.0[plane] & !(other.0[plane] & within);
        }
        self
    }

    /// Visits each mark's plane and square, in order. One flat loop has fewer branches to mispredict than two nested.
    #[inline(always)]
    pub fn for_each(mut self, mut visit: impl FnMut(usize, Square)) {
        let mut planes = 0u32;
        for plane in 0..PLANES {
            planes |= u32::from(self.0[plane].any()) << plane;
        }
        while planes != 0 {
            let plane = planes.trailing_zeros() as usize % PLANES;
            let square = self.0[plane].take_first();
            planes ^= u32::from(!self.0[plane].any()) << plane;
            visit(plane, square);
        }
    }

    #[inline(always)]
    fn put(&mut self, mark: Mark, pieces: B) {
        self[mark] = self[mark] | pieces;
    }

    #[inline(always)]
    fn put_if(&mut self, mark: Mark, piece: B, holds: bool) {
        self.put(mark, core::hint::select_unpredictable(holds, piece, B::EMPTY));
    }

    /// Marks a piece by the number of its `moves`. `usual` spans the numbers that earn no mark.
    #[inline(always)]
    fn put_mobility(&mut self, piece: B, moves: B, usual: (usize, usize)) {
        self.put_if(Mark::Cramped, piece, moves.count() < usual.0);
        self.put_if(Mark::Free, piece, moves.count() > usual.1);
    }

    /// Marks those of one side's `pieces` that are short of defenders.
    #[inline(always)]
    fn put_weaknesses(&mut self, pieces: B, ours: &Reach<B>, theirs: &Reach<B>) {
        self.put(Mark::Loose, pieces & !ours.once);
        self.put(Mark::Hanging, pieces & !ours.once & theirs.once);
        self.put(Mark::Outnumbered, pieces & !ours.twice & theirs.twice);
    }
}
