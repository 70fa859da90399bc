//! How a search keeps count of the moves that have done well.

use bytemuck::Zeroable;
use riverrook_rules::{Game, Move, Piece, Square};

/// A piece and the square that it moves to, as an index.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Slot(u16);

impl Slot {
    /// No move: the root, or a null move. It shares its number with a white pawn on the first square, which cannot be.
    pub const NONE: Self = Self(0);

    #[inline(always)]
    pub fn new<G: Game>(piece: Piece, to: Square) -> Self {
        Self((piece.index() * G::SQUARES + to.index()) as u16)
    }

    #[inline(always)]
    pub fn of<G: Game>(position: &G, mv: Move) -> Self {
        Self::new::<G>(position.mover(mv), mv.to())
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A running score that stays within `±LIMIT`: the nearer the limit, the less a push toward it counts ("gravity").
#[derive(Clone, Copy, Debug, Default, Zeroable)]
pub struct Tally<const LIMIT: i32>(i16);

impl<const LIMIT: i32> Tally<LIMIT> {
    #[inline(always)]
    pub fn get(self) -> i32 {
        self.0.into()
    }

    #[inline(always)]
    pub fn push(&mut self, bonus: i32) {
        self.0 = (self.get() + bonus - self.get() * bonus.abs() / LIMIT) as i16;
    }
}
