//! Who is to blame for a repetition. Each side's moves are graded; the worse conduct loses, and equal conduct draws.

use core::cmp::Ordering;

use super::{Xiangqi, attacks};
use crate::{Bitboard, Color, Game, Move, Outcome, Reason, Role, Square};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Conduct {
    Allowed,
    /// Every move chases one and the same piece.
    Chase,
    /// Every move checks.
    Check,
}

pub(super) fn judge(positions: &[Xiangqi], moves: &[Move]) -> Outcome {
    let [white, black] = Color::ALL.map(|side| conduct(side, positions, moves));
    let reason = if white.max(black) == Conduct::Check { Reason::PerpetualCheck } else { Reason::PerpetualChase };
    match white.cmp(&black) {
        Ordering::Less => Outcome::win(Color::White, reason),
        Ordering::Greater => Outcome::win(Color::Black, reason),
        Ordering::Equal => Outcome::draw(Reason::Repetition),
    }
}

fn conduct(side: Color, positions: &[Xiangqi], moves: &[Move]) -> Conduct {
    let mut checks = positions[1..].iter().filter(|after| after.turn != side).map(Xiangqi::in_check);
    if checks.clone().all(|check| check) {
        return Conduct::Check;
    }
    if checks.any(|check| check) {
        return Conduct::Allowed;
    }

    // The squares of the pieces that every move so far has chased, followed as they flee.
    let mut victims = positions[0].by_color(!side);
    for (pair, mv) in positions.windows(2).zip(moves) {
        if pair[0].turn == side {
            victims = victims.filter(|victim| chases(&pair[0], &pair[1], *mv, victim));
        } else if victims.has(mv.from()) {
            victims ^= u128::of(mv.from()) | u128::of(mv.to());
        }
    }
    if victims.any() { Conduct::Chase } else { Conduct::Allowed }
}

/// Whether `mv` makes a new threat against the piece on `victim`, with any piece of the mover's.
fn chases(before: &Xiangqi, after: &Xiangqi, mv: Move, victim: Square) -> bool {
    (after.attackers(victim, after.occupied()) & after.by_color(before.turn)).squares().any(|attacker| {
        let capture = Move::new(attacker, victim);
        let earlier = Move::new(if attacker == mv.to() { mv.from() } else { attacker }, victim);
        let pinned_the_defender = || !threatens(before, earlier) && defence(after, capture) == Defence::Pinned;
        threatens(after, capture) && (!before.could_play(earlier) || pinned_the_defender())
    })
}

/// Whether a capture is a threat in the sense of the chase rule.
fn threatens(position: &Xiangqi, capture: Move) -> bool {
    let reply = Move::new(capture.to(), capture.from());
    let (attacker, victim) = (position.mover(capture).role(), position.mover(reply));
    let uncrossed_pawn = victim.role() == Role::Pawn && attacks::HALVES[victim.color().index()].has(capture.to());
    let exempt = matches!(attacker, Role::King | Role::Pawn) || victim.role() == Role::King || uncrossed_pawn;
    if exempt || !position.could_play(capture) {
        return false;
    }
    let offers_exchange = || victim.role() == attacker && position.could_play(reply);
    standing(victim.role()) > standing(attacker) || defence(position, capture) != Defence::Real && !offers_exchange()
}

/// Attacking a piece of higher standing is a threat even if that piece is protected.
fn standing(role: Role) -> u8 {
    match role {
        Role::Rook => 2,
        Role::Knight | Role::Cannon => 1,
        _ => 0,
    }
}

#[derive(PartialEq, Eq)]
enum Defence {
    None,
    /// Defenders reach the square, but none may legally recapture.
    Pinned,
    Real,
}

/// Makes the capture, since that changes cannon screens and horses' legs, and looks for a recapture.
fn defence(position: &Xiangqi, capture: Move) -> Defence {
    let (square, defending) = (capture.to(), !position.mover(capture).color());
    let mut after = position.clone();
    after.shift(capture);
    let defenders = after.attackers(square, after.occupied()) & after.by_color(defending);
    if defenders.squares().any(|defender| after.could_play(Move::new(defender, square))) {
        Defence::Real
    } else if defenders.any() {
        Defence::Pinned
    } else {
        Defence::None
    }
}
