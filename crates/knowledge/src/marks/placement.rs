//! Where the pieces stand, which is all that their marks depend on.

use riverrook_rules::{Bitboard, Color, Game, Piece, Role, Square};

#[derive(Clone, Copy, Debug)]
pub struct Placement<B> {
    by_role: [B; Role::COUNT],
    by_color: [B; 2],
}

impl<B: Bitboard> Placement<B> {
    pub const EMPTY: Self = Self { by_role: [B::EMPTY; _], by_color: [B::EMPTY; _] };

    #[inline(always)]
    pub fn of_position<G: Game<Bits = B>>(position: &G) -> Self {
        let mut placement = Self::EMPTY;
        for &role in G::ROLES {
            placement.by_role[role.index()] = position.by_role(role);
        }
        placement.by_color = [position.by_color(Color::White), position.by_color(Color::Black)];
        placement
    }

    #[inline(always)]
    pub fn insert(&mut self, piece: Piece, square: Square) {
        for set in [&mut self.by_role[piece.role().index()], &mut self.by_color[piece.color().index()]] {
            *set = *set | B::of(square);
        }
    }

    /// The squares whose contents differ.
    #[inline(always)]
    pub fn differences(&self, other: &Self) -> B {
        (0..Role::COUNT)
            .fold(self.by_color[0] ^ other.by_color[0], |sum, role| sum | self.by_role[role] ^ other.by_role[role])
    }

    #[inline(always)]
    pub fn occupied(&self) -> B {
        self.by_color[0] | self.by_color[1]
    }

    #[inline(always)]
    pub(super) fn side(&self, color: Color) -> B {
        self.by_color[color.index()]
    }

    #[inline(always)]
    pub(super) fn of(&self, role: Role, color: Color) -> B {
        self.by_role[role.index()] & self.side(color)
    }

    #[inline(always)]
    pub(super) fn king(&self, color: Color) -> Square {
        self.of(Role::King, color).take_first()
    }

    /// The pieces `between` a king and one that aims at it, if there are just `enough` to keep that from being check.
    #[inline(always)]
    pub(super) fn shields(&self, between: B, enough: usize) -> B {
        let shields = between & self.occupied();
        if shields.count() == enough { shields } else { B::EMPTY }
    }
}
