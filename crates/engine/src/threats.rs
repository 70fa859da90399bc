//! The squares that one side attacks. They are found for the network's sake, and then also serve to order moves.

use riverrook_rules::{Bitboard, Move, Role};

use crate::EngineGame;

#[derive(Clone, Copy, Debug)]
pub struct Threats<B> {
    /// By pawns, advisors and elephants.
    pub(crate) by_least: B,
    /// By those, and by knights, bishops and cannons.
    pub(crate) below_rooks: B,
    pub(crate) below_queens: B,
    pub(crate) by_any: B,
}

impl<B: Bitboard> Threats<B> {
    pub(crate) const NONE: Self =
        Self { by_least: B::EMPTY, below_rooks: B::EMPTY, below_queens: B::EMPTY, by_any: B::EMPTY };

    /// Where a piece of this role would be attacked by a lesser one.
    #[inline(always)]
    pub(crate) fn to<G: EngineGame>(&self, role: Role) -> B {
        match role {
            Role::Queen => self.below_queens,
            Role::Rook => self.below_rooks,
            _ if G::PIECE_VALUES[role.index()] >= G::PIECE_VALUES[Role::Knight.index()] => self.by_least,
            _ => B::EMPTY,
        }
    }

    /// Two bits: whether a move leaves an attacked square, and whether it goes to one.
    #[inline(always)]
    pub(crate) fn exposure(&self, mv: Move) -> usize {
        usize::from(self.by_any.has(mv.from())) + 2 * usize::from(self.by_any.has(mv.to()))
    }
}
