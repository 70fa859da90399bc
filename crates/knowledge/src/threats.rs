//! The squares that one side attacks. They are found for the network's sake, and then also serve to order moves.

use riverrook_rules::{Bitboard, Move, Role};

use crate::Knowledge;

#[derive(Clone, Copy, Debug)]
pub struct Threats<B> {
    /// By pawns, advisors and elephants.
    pub by_least: B,
    /// By those, and by knights, bishops and cannons.
    pub below_rooks: B,
    pub below_queens: B,
    pub by_any: B,
}

impl<B: Bitboard> Threats<B> {
    pub const NONE: Self = Self { by_least: B::EMPTY, below_rooks: B::EMPTY, below_queens: B::EMPTY, by_any: B::EMPTY };

    /// Where a piece of this role would be attacked by a lesser one.
    #[inline(always)]
    pub fn to<G: Knowledge>(&self, role: Role) -> B {
        match role {
            Role::Queen => self.below_queens,
            Role::Rook => self.below_rooks,
            _ if G::WORTH[role.index()] >= G::WORTH[Role::Knight.index()] => self.by_least,
            _ => B::EMPTY,
        }
    }

    /// Two bits: whether a move leaves an attacked square, and whether it goes to one.
    #[inline(always)]
    pub fn exposure(&self, mv: Move) -> usize {
        usize::from(self.by_any.has(mv.from())) + 2 * usize::from(self.by_any.has(mv.to()))
    }
}
