//! What differs between the games.

use riverrook_rules::{Bitboard, Chess, Color, Game, Role, Xiangqi};

use crate::{Marks, Placement, Threats, Value, bare_king, marks};

pub trait Knowledge: Game {
    /// Centipawns by [`Role::index`]. The king is worth nothing, since it is never taken.
    const WORTH: [i32; Role::COUNT];

    const REPETITION_CAN_LOSE: bool;

    /// Whether a side has no piece that roams the board. Passing may then be better than any move that it has.
    fn lacks_attackers(&self, color: Color) -> bool;

    /// The score of an ending that is known without the network.
    fn known_score(&self) -> Option<Value>;

    /// Also gives what each side attacks, which is found on the way.
    fn marks(placement: &Placement<Self::Bits>) -> (Marks<Self::Bits>, [Threats<Self::Bits>; 2]);
}

impl Knowledge for Chess {
    const WORTH: [i32; Role::COUNT] = [100, 300, 300, 500, 900, 0, 0, 0];
    const REPETITION_CAN_LOSE: bool = false;

    #[inline]
    fn lacks_attackers(&self, color: Color) -> bool {
        !(self.by_color(color) & !self.by_role(Role::Pawn) & !self.by_role(Role::King)).any()
    }

    #[inline]
    fn known_score(&self) -> Option<Value> {
        bare_king::score(self)
    }

    #[inline(always)]
    fn marks(placement: &Placement<u64>) -> (Marks<u64>, [Threats<u64>; 2]) {
        marks::chess::marks(placement)
    }
}

impl Knowledge for Xiangqi {
    const WORTH: [i32; Role::COUNT] = [100, 400, 200, 900, 0, 0, 200, 450];
    const REPETITION_CAN_LOSE: bool = true;

    #[inline]
    fn lacks_attackers(&self, color: Color) -> bool {
        let free_movers = self.by_role(Role::Rook) | self.by_role(Role::Knight) | self.by_role(Role::Cannon);
        !(self.by_color(color) & free_movers).any()
    }

    #[inline]
    fn known_score(&self) -> Option<Value> {
        None
    }

    #[inline(always)]
    fn marks(placement: &Placement<u128>) -> (Marks<u128>, [Threats<u128>; 2]) {
        marks::xiangqi::marks(placement)
    }
}
