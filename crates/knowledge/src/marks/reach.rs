//! The squares that one side attacks or defends.

use riverrook_rules::{Bitboard, Role};

use crate::Threats;

pub(super) struct Reach<B> {
    by_role: [B; Role::COUNT],
    pub once: B,
    pub twice: B,
}

impl<B: Bitboard> Reach<B> {
    pub const NONE: Self = Self { by_role: [B::EMPTY; _], once: B::EMPTY, twice: B::EMPTY };

    #[inline(always)]
    pub fn add(&mut self, role: Role, squares: B) {
        self.by_role[role.index()] = self.by(role) | squares;
        self.twice = self.twice | self.once & squares;
        self.once = self.once | squares;
    }

    #[inline(always)]
    pub fn by(&self, role: Role) -> B {
        self.by_role[role.index()]
    }

    #[inline(always)]
    pub fn threats(&self, by_least: B, by_middling: B) -> Threats<B> {
        let below_rooks = by_least | by_middling;
        Threats { by_least, below_rooks, below_queens: below_rooks | self.by(Role::Rook), by_any: self.once }
    }
}
