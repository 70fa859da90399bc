//! Legal xiangqi moves.
//!
//! A move can expose its own king in more ways than in chess: by leaving a line or a horse's leg, by leaving one of two
//! cannon screens, or by becoming a screen. The generator finds the few moves that might, and tries only those.

use super::{Xiangqi, attacks};
use crate::{Bitboard, Color, Game, Move, Role, Square};

/// What the enemy's pieces mean for the moves of one side.
struct Restrictions {
    /// Pieces whose every move must be tried.
    suspects: u128,
    /// The empty squares between the king and a cannon that lacks only a screen.
    forbidden: u128,
}

impl Xiangqi {
    /// Visits each piece of the side to move with its legal targets among `wanted`.
    #[inline(always)]
    pub(super) fn generate(&self, wanted: u128, mut visit: impl FnMut(Square, u128)) {
        let (us, king) = (self.turn, self.king(self.turn));
        let Restrictions { suspects, forbidden } = self.restrictions(king);
        // Any piece but a suspect can answer a check only by taking the checker, or by standing in its way.
        let answers = self.checkers | attacks::lines(king) | attacks::diagonal_steps(king);
        let (tried, allowed) = if self.in_check() { (u128::MAX, answers) } else { (suspects, !forbidden) };

        macro_rules! generate_for {
            ($($role:ident),*) => {$(
                for from in self.by_piece(Role::$role.of(us)).squares() {
                    let mut targets = self.reach(Role::$role, us, from) & wanted;
                    if !tried.has(from) {
                        targets &= allowed;
                    } else if targets.any() {
                        let untried = if suspects.has(from) { targets } else { targets & allowed };
                        targets = self.safe_targets(us, king, from, untried);
                    }
                    visit(from, targets);
                }
            )*};
        }
        // One loop a role, so that each is compiled with its own way of moving and has no branch to mispredict.
        generate_for!(Pawn, Knight, Cannon, Rook, Bishop, Advisor, King);
    }

    /// Whether the piece on the move's origin could legally make it, were its side to move.
    #[inline]
    pub(super) fn could_play(&self, mv: Move) -> bool {
        let (mover, us) = (self.mover(mv).role(), self.mover(mv).color());
        (self.reach(mover, us, mv.from()) & !self.by_color(us)).has(mv.to())
            && self.is_safe(us, self.king(us), mv.from(), mv.to())
    }

    /// The squares that a piece reaches, its own side's included, with no thought for the king.
    #[inline(always)]
    pub(super) fn reach(&self, role: Role, color: Color, from: Square) -> u128 {
        let occupied = self.occupied();
        match role {
            Role::Pawn => attacks::pawn(color, from),
            Role::Knight => attacks::horse(from, occupied),
            Role::Bishop => attacks::elephant(from, occupied),
            Role::Rook => attacks::chariot(from, occupied),
            Role::Cannon => attacks::chariot(from, occupied) & !occupied | attacks::cannon(from, occupied) & occupied,
            Role::Advisor => attacks::advisor(from),
            Role::King => attacks::king(from),
            Role::Queen => 0,
        }
    }

    /// The enemy pieces that would attack a king of `color` on `king`. The other king attacks as a chariot does:
    /// the palaces share no rank, so that is the rule of the facing kings.
    #[inline(always)]
    pub(super) fn king_attackers(&self, color: Color, king: Square, occupied: u128) -> u128 {
        let attackers = attacks::chariot(king, occupied) & (self.by_role(Role::Rook) | self.by_role(Role::King))
            | attacks::cannon(king, occupied) & self.by_role(Role::Cannon)
            | attacks::horse_sources(king, occupied) & self.by_role(Role::Knight)
            | attacks::pawn_sources(!color, king) & self.by_role(Role::Pawn);
        attackers & self.by_color(!color)
    }

    #[inline(always)]
    fn is_safe(&self, us: Color, king: Square, from: Square, to: Square) -> bool {
        let occupied = self.occupied() ^ u128::of(from) | u128::of(to);
        let king = if from == king { to } else { king };
        !(self.king_attackers(us, king, occupied) & !u128::of(to)).any()
    }

    #[inline(never)]
    fn safe_targets(&self, us: Color, king: Square, from: Square, targets: u128) -> u128 {
        targets.filter(|to| self.is_safe(us, king, from, to))
    }

    #[inline(always)]
    fn restrictions(&self, king: Square) -> Restrictions {
        let (occupied, enemies) = (self.occupied(), self.by_color(!self.turn));
        let mut restrictions = Restrictions { suspects: u128::of(king), forbidden: 0 };

        let cannons = self.by_role(Role::Cannon);
        let sliders = cannons | self.by_role(Role::Rook) | self.by_role(Role::King);
        for slider in (attacks::lines(king) & sliders & enemies).squares() {
            let between = attacks::between(king, slider);
            let blockers = between & occupied;
            let most_blockers_that_matter = if cannons.has(slider) { 2 } else { 1 };
            if blockers.squares().nth(most_blockers_that_matter).is_none() {
                restrictions.suspects |= blockers;
            }
            if cannons.has(slider) && !blockers.any() {
                restrictions.forbidden |= between;
            }
        }
        if (attacks::horse_sources(king, 0) & self.by_role(Role::Knight) & enemies).any() {
            restrictions.suspects |= attacks::diagonal_steps(king);
        }
        restrictions
    }
}
