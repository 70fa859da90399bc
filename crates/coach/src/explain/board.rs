//! Questions about one position that the motifs share.

use riverrook_engine::EngineGame;
use riverrook_rules::{Bitboard, Color, Move, Role, Square};

pub(super) fn worth<G: EngineGame>(role: Role) -> i32 {
    if role == Role::King { i32::MAX / 2 } else { G::PIECE_VALUES[role.index()] }
}

/// A square's rank as a side counts it, from 0.
pub(super) fn advance<G: EngineGame>(square: Square, side: Color) -> usize {
    square.relative_to::<G>(side).rank::<G>()
}

/// The squares between two on one file.
pub(super) fn between<G: EngineGame>(one: Square, other: Square) -> G::Bits {
    let ranks = one.rank::<G>().min(other.rank::<G>()) + 1..one.rank::<G>().max(other.rank::<G>());
    ranks.fold(G::Bits::EMPTY, |all, rank| all | G::Bits::of(Square::new::<G>(one.file::<G>(), rank)))
}

pub(super) trait Board: EngineGame {
    fn role_at(&self, square: Square) -> Option<Role> {
        self.piece_at(square).map(|piece| piece.role())
    }

    fn worth_at(&self, square: Square) -> i32 {
        self.role_at(square).map_or(0, worth::<Self>)
    }

    fn attackers_of(&self, square: Square, side: Color) -> Self::Bits {
        self.attackers(square, self.occupied()) & self.by_color(side)
    }

    fn attacks(&self, from: Square, target: Square) -> bool {
        self.attackers(target, self.occupied()).has(from)
    }

    fn is_defended(&self, square: Square) -> bool {
        self.piece_at(square).is_some_and(|piece| self.attackers_of(square, piece.color()).any())
    }

    /// Whether taking a piece off the board would open an attack.
    fn shields(&self, shield: Square, from: Square, target: Square) -> bool {
        let without = self.occupied() ^ Self::Bits::of(shield);
        shield != target && !self.attacks(from, target) && self.attackers(target, without).has(from)
    }

    /// Whether an attack on a piece has to be answered.
    fn is_threat(&self, from: Square, target: Square) -> bool {
        self.worth_at(target) > self.worth_at(from) || !self.is_defended(target)
    }

    /// The pinner of a piece, and the greater piece behind it.
    fn pin_on(&self, pinned: Square) -> Option<(Square, Square)> {
        let side = self.piece_at(pinned)?.color();
        let pinners = self.by_color(!side).filter(|from| self.attacks(from, pinned)) & !self.by_role(Role::Knight)
            | self.by_piece(Role::Cannon.of(!side));
        let greater = self.by_color(side).filter(|behind| self.worth_at(behind) > self.worth_at(pinned));
        let pairs = pinners.squares().flat_map(|from| greater.squares().map(move |behind| (from, behind)));
        let pins = pairs.filter(|&(from, behind)| self.shields(pinned, from, behind) && self.is_threat(from, behind));
        pins.max_by_key(|&(_, behind)| self.worth_at(behind))
    }

    /// The piece that a cannon attacks over.
    fn screen(&self, cannon: Square, target: Square) -> Option<Square> {
        let is_screen = |&screen: &Square| {
            screen != cannon && !self.attackers(target, self.occupied() ^ Self::Bits::of(screen)).has(cannon)
        };
        let is_cannon_attack = self.role_at(cannon) == Some(Role::Cannon) && self.attacks(cannon, target);
        self.occupied().squares().filter(|_| is_cannon_attack).find(is_screen)
    }

    fn captures_on(&self, square: Square) -> impl Iterator<Item = Move> {
        let attackers = self.attackers_of(square, self.turn()).squares();
        attackers.map(move |from| Move::new(from, square)).filter(|&mv| self.is_legal(mv))
    }

    /// Whether the side to move gains more than `paid` by taking a piece, even if its capturer is taken in turn.
    fn can_win_piece(&self, square: Square, paid: i32) -> bool {
        self.captures_on(square).any(|mv| {
            let is_retaken = self.after(mv).captures_on(square).next().is_some();
            self.worth_at(square) - paid > if is_retaken { self.worth_at(mv.from()) } else { 0 }
        })
    }

    /// A mate in one for the side that has just moved, if it could move again.
    fn mate_threat(&self) -> Option<Move> {
        let again = self.pass()?;
        again.legal_moves().into_iter().find(|&mv| again.gives_check(mv) && again.after(mv).count_moves() == 0)
    }
}

impl<G: EngineGame> Board for G {}
