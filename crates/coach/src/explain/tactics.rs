//! The tactics by which one move wins a piece a move or two later.

use riverrook_engine::{EngineGame, exchange};
use riverrook_rules::{Bitboard, GameKind, Move, Role, Square};

use super::board::{Board, advance, worth};
use super::claim::{Fact, Spot};
use super::material::{HORIZON, PAWN};
use super::variation::Variation;

/// In plies. A piece that falls later than this after an attack on it has had time to get away.
const LONGEST_HUNT: usize = 5;

/// A move of the attacker's, and the two pieces of a later capture as they stand after it.
struct Setup<'a, G> {
    line: &'a Variation<G>,
    ply: usize,
    capture: usize,
    mv: Move,
    before: &'a G,
    after: &'a G,
    capturer: Square,
    victim: Square,
}

/// How the move at `ply` prepares the capture at a later one: a fact, and the ply at which it holds.
pub(super) fn preparing<G: EngineGame>(line: &Variation<G>, ply: usize, capture: usize) -> Option<(usize, Fact)> {
    let setup = Setup::new(line, ply, capture)?;
    let tactics = [Setup::fork, Setup::skewer, Setup::discovery, Setup::pin, Setup::trap];
    let on_the_board = tactics.iter().find_map(|tactic| tactic(&setup)).map(|fact| (ply + 1, fact));
    on_the_board.or_else(|| Some((ply, setup.lost_defender()?)))
}

/// One of the line's first two moves forks two pieces, and the forker takes one of them however much later.
pub(super) fn early_fork<G: EngineGame>(line: &Variation<G>) -> Option<(usize, Fact)> {
    [0, 2].into_iter().filter(|&ply| ply == 0 || line.is_forced(1)).find_map(|ply| {
        let is_piece = |&capture: &usize| {
            line.capture_square(capture).is_some_and(|square| line.positions[capture].worth_at(square) >= 2 * PAWN)
        };
        let mut captures = (ply + 2..HORIZON).step_by(2).filter(is_piece);
        captures.find_map(|capture| Some((ply + 1, Setup::new(line, ply, capture)?.fork()?)))
    })
}

/// The attack on `target` that a move has given to another piece: by opening its way, or by becoming its screen.
pub(super) fn uncovered<G: EngineGame>(before: &G, after: &G, target: Square, among: G::Bits) -> Option<Fact> {
    let stood_by = among & before.by_color(before.turn()) & after.attackers_of(target, before.turn());
    let attacker = stood_by.squares().find(|&from| !before.attacks(from, target))?;
    let spot = |square| Spot::new(after, square);
    Some(match after.screen(attacker, target).filter(|&screen| !before.occupied().has(screen)) {
        Some(screen) => Fact::CannonScreen { attacker: spot(attacker), screen: spot(screen), target: spot(target) },
        None => Fact::DiscoveredAttack { attacker: spot(attacker), target: spot(target) },
    })
}

/// The move at a ply puts off taking back, for something that has to be answered first.
pub(super) fn in_between<G: EngineGame>(line: &Variation<G>, ply: usize) -> Option<Fact> {
    let square = if ply == 0 { line.previous_capture() } else { line.capture_square(ply - 1) }?;
    let is_put_off = line.capture_square(ply + 2) == Some(square)
        && line.moves[ply].to() != square
        && line.origin(square, ply + 2, ply) == Some(square);
    let is_due = is_put_off && line.positions[ply].captures_on(square).next().is_some();
    (is_due && line.is_forced(ply + 1)).then(|| Fact::InBetween { target: Spot::new(&line.positions[ply], square) })
}

/// The piece that is taken at a ply has just given itself for a pawn that was about to promote, or had.
pub(super) fn costly_pawn<G: EngineGame>(line: &Variation<G>, capture: usize) -> Option<Fact> {
    let square = line.capture_square(capture.checked_sub(1)?).filter(|&it| line.moves[capture].to() == it)?;
    let last = line.moves[capture - 2];
    let has_promoted = last.to() == square && line.positions[capture - 2].promotion(last).is_some();
    let (at, ply) = if has_promoted { (last.from(), capture - 2) } else { (square, capture - 1) };
    let is_pawn = line.positions[ply].role_at(at) == Some(Role::Pawn);
    let is_costly = line.positions[capture].worth_at(square) > PAWN && advance::<G>(square, line.attacker()) >= 6;
    if !(G::KIND == GameKind::Chess && is_pawn && is_costly && ply > 0) {
        return None;
    }
    let [pawn, target] =
        [line.origin(at, ply, 1)?, line.origin(square, capture, 1)?].map(|it| Spot::new(&line.positions[1], it));
    Some(Fact::CostlyPawn { pawn, target })
}

/// A move before a capture leaves two pieces to be won, so that saving one loses the other.
pub(super) fn double_threat<G: EngineGame>(line: &Variation<G>, capture: usize) -> Option<(usize, Fact)> {
    (1..capture.min(4)).step_by(2).find_map(|ply| {
        let (before, after, passed) = (&line.positions[ply - 1], &line.positions[ply], line.positions[ply].pass()?);
        let victim = line.origin(line.moves[capture].to(), capture, ply)?;
        let threatened = after.by_color(after.turn()).filter(|square| passed.can_win_piece(square, 0));
        let others = threatened
            .squares()
            .filter(|&other| other != victim && after.worth_at(other) >= after.worth_at(victim).min(2 * PAWN));
        let other = others.max_by_key(|&other| after.worth_at(other))?;
        let is_new = [victim, other].iter().any(|&square| !before.can_win_piece(square, 0));
        let fact = || Fact::DoubleThreat { target: Spot::new(after, victim), other: Spot::new(after, other) };
        (threatened.has(victim) && is_new).then(|| (ply, fact()))
    })
}

/// An early move goes after the piece that is taken at a later ply.
pub(super) fn hunt<G: EngineGame>(line: &Variation<G>, capture: usize) -> Option<(usize, Fact)> {
    (1..capture.min(4)).step_by(2).filter(|ply| capture - ply <= LONGEST_HUNT).find_map(|ply| {
        let (mv, before, after) = (line.moves[ply - 1], &line.positions[ply - 1], &line.positions[ply]);
        let victim = line.origin(line.capture_square(capture)?, capture, ply)?;
        let is_new = after.attacks(mv.to(), victim) && !before.attacks(mv.from(), victim);
        let is_threat =
            || victim == line.moves[capture].to() || after.pass().is_some_and(|it| it.can_win_piece(victim, 0));
        let fact = (is_new && is_threat())
            .then(|| Fact::Hunted { attacker: Spot::new(after, mv.to()), target: Spot::new(after, victim) })?;
        (!line.is_helped(line.attacker(), ply, &fact)).then_some((ply, fact))
    })
}

/// The first move makes a threat, and the reply that parries it gives up something else.
pub(super) fn costly_threat<G: EngineGame>(line: &Variation<G>, capture: usize) -> Option<Fact> {
    let (mv, before, after) = (line.moves[0], &line.positions[0], &line.positions[1]);
    let passed = after.pass().filter(|_| matches!(capture, 2 | 4))?;
    let is_new = |square| after.attacks(mv.to(), square) && !before.attacks(mv.from(), square);
    let is_parried = |square| {
        !line.positions[2].can_win_piece(if line.moves[1].from() == square { line.moves[1].to() } else { square }, 0)
    };
    let targets = after.by_color(after.turn()).filter(|it| is_new(it) && passed.can_win_piece(it, 0) && is_parried(it));
    let target = targets.squares().max_by_key(|&square| after.worth_at(square))?;
    Some(Fact::Threat { attacker: Spot::new(after, mv.to()), target: Spot::new(after, target) })
}

impl<'a, G: EngineGame> Setup<'a, G> {
    fn new(line: &'a Variation<G>, ply: usize, capture: usize) -> Option<Self> {
        let taking = line.moves[capture];
        let [capturer, victim] = [taking.from(), taking.to()].map(|square| line.origin(square, capture, ply + 1));
        let (mv, before, after) = (line.moves[ply], &line.positions[ply], &line.positions[ply + 1]);
        Some(Self { line, ply, capture, mv, before, after, capturer: capturer?, victim: victim? })
    }

    fn spot(&self, square: Square) -> Spot {
        Spot::new(self.after, square)
    }

    fn enemies(&self) -> G::Bits {
        self.after.by_color(self.after.turn())
    }

    fn mover_captures(&self) -> bool {
        self.capturer == self.mv.to()
    }

    fn victim_stays(&self) -> bool {
        self.victim == self.line.moves[self.capture].to()
    }

    fn newly_attacks(&self, target: Square) -> bool {
        self.after.attacks(self.mv.to(), target) && !self.before.attacks(self.mv.from(), target)
    }

    fn fork(&self) -> Option<Fact> {
        let Self { after, capturer, victim, .. } = *self;
        if !(self.mover_captures() && self.victim_stays() && after.attacks(capturer, victim)) {
            return None;
        }
        // A second pawn is worth naming only if the first is all that is won.
        let matters = |other| after.worth_at(other) >= after.worth_at(victim).min(2 * worth::<G>(Role::Pawn));
        let others = self.enemies().squares().filter(|&other| {
            other != victim && after.attacks(capturer, other) && after.is_threat(capturer, other) && matters(other)
        });
        let other = others.max_by_key(|&other| after.worth_at(other))?;
        (self.newly_attacks(victim) || self.newly_attacks(other)).then(|| Fact::Fork {
            attacker: self.spot(capturer),
            target: self.spot(victim),
            other: self.spot(other),
        })
    }

    /// The piece in front steps aside. If it is the lesser of the two, that is a pin broken.
    fn skewer(&self) -> Option<Fact> {
        let Self { after, capturer, victim, .. } = *self;
        let front = self.line.moves[self.ply + 1].from();
        let lines_up = self.mover_captures() && self.newly_attacks(front) && after.shields(front, capturer, victim);
        let is_skewer = after.worth_at(front) >= after.worth_at(victim);
        if !(lines_up && self.victim_stays() && (!is_skewer || after.is_threat(capturer, front))) {
            return None;
        }
        let attacker = self.spot(capturer);
        Some(match is_skewer {
            true => Fact::Skewer { attacker, front: self.spot(front), target: self.spot(victim) },
            false => Fact::Pin { attacker, target: self.spot(front), behind: self.spot(victim) },
        })
    }

    /// Either the uncovered piece takes, or the mover does while the uncovered attack is being answered.
    fn discovery(&self) -> Option<Fact> {
        let Self { before, after, capturer, victim, .. } = *self;
        if !self.victim_stays() {
            return None;
        } else if !self.mover_captures() {
            return uncovered(before, after, victim, G::Bits::of(capturer));
        }
        let greater = self.enemies().filter(|other| after.worth_at(other) > after.worth_at(victim));
        greater.squares().filter(|_| after.attacks(capturer, victim)).find_map(|other| {
            uncovered(before, after, other, after.by_color(before.turn()).filter(|from| after.is_threat(from, other)))
        })
    }

    fn pin(&self) -> Option<Fact> {
        let Self { after, victim, mv, .. } = *self;
        let (pinner, behind) = after.pin_on(victim)?;
        let takes_the_pinner = self.line.moves[self.capture].to() == pinner;
        let is_used = pinner == mv.to() || self.newly_attacks(victim);
        (is_used && (self.victim_stays() || takes_the_pinner)).then(|| Fact::Pin {
            attacker: self.spot(pinner),
            target: self.spot(victim),
            behind: self.spot(behind),
        })
    }

    fn trap(&self) -> Option<Fact> {
        let Self { after, victim, .. } = *self;
        let is_lost_after = |mv: Move| after.after(mv).can_win_piece(mv.to(), exchange::gain(after, mv));
        // A piece that a block would save falls for another reason, such as a second threat.
        let is_blocked = |mv: Move| !after.after(mv).attacks(self.capturer, victim) && !is_lost_after(mv);
        let is_trapped = after.worth_at(victim) >= worth::<G>(Role::Knight)
            && after.pass()?.can_win_piece(victim, 0)
            && after.legal_moves().into_iter().all(|mv| match mv.from() == victim {
                true => is_lost_after(mv),
                false => !(after.attacks(self.capturer, victim) && is_blocked(mv)),
            });
        is_trapped.then(|| Fact::Trapped { target: self.spot(victim) })
    }

    /// The move takes a defender, draws it away by being taken, or drives it off.
    fn lost_defender(&self) -> Option<Fact> {
        let Self { line, before, victim, mv, .. } = *self;
        let (reply, at_capture) = (line.moves[self.ply + 1], &line.positions[self.capture]);
        let defenders = before.attackers_of(victim, !before.turn());
        let is_forced_off = reply.to() == mv.to() || self.newly_attacks(reply.from());
        let has_left = is_forced_off && !line.positions[self.ply + 2].attacks(reply.to(), victim);
        let defender =
            [Some(mv.to()), has_left.then_some(reply.from())].into_iter().flatten().find(|&it| defenders.has(it))?;
        let is_weaker = at_capture.attackers_of(victim, !before.turn()).count() < defenders.count();
        let takes_back = defender == reply.from() && reply.to() == mv.to() && before.piece_at(mv.to()).is_some();
        let guards_both = takes_back && before.attacks(defender, mv.to());
        let spot = |square| Spot::new(before, square);
        (self.victim_stays() && is_weaker).then(|| match guards_both {
            true => Fact::Overloaded { defender: spot(defender), target: spot(victim), other: spot(mv.to()) },
            false => Fact::RemovesDefender { defender: spot(defender), target: spot(victim) },
        })
    }
}
