//! Why a capture or a mate cannot be answered.

use riverrook_engine::EngineGame;
use riverrook_rules::{Bitboard, GameKind, Move, Role, Square};

use super::board::Board;
use super::claim::{Fact, Spot};
use super::material::PAWN;

/// Why a capture wins the exchange on its square.
pub(super) fn weakness<G: EngineGame>(position: &G, capture: Move) -> Fact {
    let (square, after) = (capture.to(), position.after(capture));
    let target = Spot::new(position, square);
    let [attackers, defenders] = [!target.side, target.side].map(|side| position.attackers_of(square, side).count());
    // A piece behind another on its line joins in when that one has gone.
    let behind = position.occupied() & !position.attackers(square, position.occupied());
    let reserves = (position.attackers(square, behind) & behind & position.by_color(target.side)).count();
    if defenders == 0 && !after.attackers_of(square, target.side).any() {
        Fact::Undefended { target }
    } else if position.worth_at(square) - position.worth_at(capture.from()) >= PAWN {
        Fact::CheaperAttacker { attacker: Spot::new(position, capture.from()), target }
    } else if attackers > defenders + reserves && defenders > 0 {
        Fact::Outnumbered { target }
    } else {
        Fact::Underdefended { target }
    }
}

pub(super) fn cannon_attack<G: EngineGame>(position: &G, cannon: Square, target: Square) -> Option<Fact> {
    let screen = position.screen(cannon, target)?;
    let [attacker, screen, target] = [cannon, screen, target].map(|square| Spot::new(position, square));
    Some(match screen.role == Role::Cannon && screen.side == attacker.side && target.role == Role::King {
        true => Fact::DoubledCannons { attacker, screen },
        false => Fact::CannonScreen { attacker, screen, target },
    })
}

/// A piece of the side to move that seems to be able to take the one on `square`, and what stops it.
pub(super) fn false_defender<G: EngineGame>(position: &G, square: Square) -> Option<Fact> {
    let mut defenders = position.attackers_of(square, position.turn()).squares();
    let is_stopped = |from| barred_by_kings(position, from, square).or_else(|| pinned(position, from, square));
    defenders.find_map(is_stopped).or_else(|| hobbled(position, square))
}

fn pinned<G: EngineGame>(position: &G, defender: Square, square: Square) -> Option<Fact> {
    let (pinner, behind) = position.pin_on(defender)?;
    let taken = position.occupied() ^ G::Bits::of(defender);
    let is_dearer = position.worth_at(behind) > position.worth_at(square);
    (pinner != square && is_dearer && position.attackers(behind, taken).has(pinner)).then(|| {
        let [attacker, defender, behind] = [pinner, defender, behind].map(|square| Spot::new(position, square));
        Fact::PinnedDefender { attacker, defender, behind }
    })
}

fn hobbled<G: EngineGame>(position: &G, square: Square) -> Option<Fact> {
    position.by_piece(Role::Knight.of(position.turn())).squares().find_map(|horse| {
        let blocker = position.occupied().squares().find(|&leg| position.shields(leg, horse, square))?;
        Some(Fact::BlockedLeg { horse: Spot::new(position, horse), blocker: Spot::new(position, blocker) })
    })
}

/// Whether only the rule of the facing kings forbids a step.
fn barred_by_kings<G: EngineGame>(position: &G, from: Square, to: Square) -> Option<Fact> {
    let (side, occupied) = (position.turn(), position.occupied() ^ G::Bits::of(from) | G::Bits::of(to));
    let king = if position.king(side) == from { to } else { position.king(side) };
    let is_attacked = (position.attackers(king, occupied) & position.by_color(!side) & !G::Bits::of(to)).any();
    let kings_may_face = match G::KIND {
        GameKind::Chess => true,
        GameKind::Xiangqi => false,
    };
    if kings_may_face || is_attacked || position.is_legal(Move::new(from, to)) {
        return None;
    }
    let captures = position.occupied().has(to);
    Some(Fact::FacingKings { defender: Spot::new(position, from), to: to.name::<G>(), captures })
}

/// What is worth knowing about a position in which the side to move has lost.
pub(super) fn mating_pattern<G: EngineGame>(position: &G) -> Vec<Fact> {
    let (side, king) = (position.turn(), position.king(position.turn()));
    let checker = position.checkers().first();
    let own = position.by_color(side);
    let steps = Square::all::<G>().filter(|&to| G::can_stand(Role::King.of(side), to) && position.attacks(king, to));
    let steps = Vec::from_iter(steps);

    let rank = |square: Square| square.relative_to::<G>(side).rank::<G>();
    let free_steps_forward = steps.iter().filter(|&&to| rank(to) == 1 && !own.has(to)).count();
    let is_back_rank = match G::KIND {
        GameKind::Chess => rank(king) == 0 && free_steps_forward == 0 && checker.is_some_and(|it| rank(it) == 0),
        GameKind::Xiangqi => false,
    };

    let by_cannon = position.checkers().squares().find_map(|checker| cannon_attack(position, checker, king));
    let no_escape = || steps.iter().filter(|&&to| !own.has(to)).find_map(|&to| barred_by_kings(position, king, to));
    let no_capture = checker.filter(|_| position.checkers().count() == 1).and_then(|it| false_defender(position, it));
    let back_rank = is_back_rank.then(|| Fact::BackRank { target: Spot::new(position, king) });
    [back_rank, by_cannon, no_capture.or_else(no_escape)].into_iter().flatten().collect()
}
