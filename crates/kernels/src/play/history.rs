//! How well each quiet move has done, by its piece and its target.

use riverrook_rules::{Game, Move, Piece, Square};

const LIMIT: i32 = 8192;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Slot(u16);

impl Slot {
    /// It shares its number with a white pawn on the first square, which cannot be.
    pub const NONE: Self = Self(0);

    #[inline(always)]
    pub fn of<G: Game>(position: &G, mv: Move) -> Self {
        Self((position.mover(mv).index() * Square::MAX_COUNT + mv.to().index()) as u16)
    }
}

#[derive(Debug)]
pub(super) struct History([i16; Piece::COUNT * Square::MAX_COUNT]);

impl History {
    #[inline(always)]
    pub fn get(&self, slot: Slot) -> i32 {
        self.0[usize::from(slot.0)].into()
    }

    /// The nearer the limit, the less a push toward it counts.
    #[inline(always)]
    pub fn push(&mut self, slot: Slot, bonus: i32) {
        self.0[usize::from(slot.0)] += (bonus - self.get(slot) * bonus.abs() / LIMIT) as i16;
    }
}
