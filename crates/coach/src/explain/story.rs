//! What one line achieves, and how.

use riverrook_engine::{EngineGame, Score};
use riverrook_rules::{Bitboard, Role, Square};

use super::board::Board;
use super::claim::{Fact, Spot};
use super::material::{Ledger, Win};
use super::variation::Variation;
use super::{defence, tactics};

/// The most plies that a sentence spells out, and so the furthest that it can point to a piece.
const QUOTED_PLIES: usize = 5;

/// Facts, each with the ply at which it holds. The first is the main one.
#[derive(Debug)]
pub(crate) struct Story {
    pub facts: Vec<(usize, Fact)>,
    /// How many of the line's moves must be named for the facts to make sense.
    pub quoted: usize,
}

/// A line that is too long to spell out is named by its first move.
fn quoted(plies: usize) -> usize {
    if plies <= QUOTED_PLIES { plies } else { 1 }
}

impl Story {
    pub(super) fn of(ply: usize, fact: Fact) -> Self {
        Self { facts: vec![(ply, fact)], quoted: quoted(ply) }
    }

    /// Only the main fact, and what is won.
    pub(super) fn abridged(mut self) -> Self {
        let details = self.facts.split_off(1);
        self.facts.extend(details.into_iter().filter(|(_, fact)| matches!(fact, Fact::Material { .. })));
        self
    }

    /// Whether it says how, and not only what is won.
    pub(super) fn has_cause(&self) -> bool {
        !matches!(self.facts[0].1, Fact::Material { .. })
    }

    /// Says what a capture leads to, in place of how it is made.
    pub(super) fn add_sequel(&mut self, sequel: Fact) {
        self.facts.retain(|(_, fact)| !matches!(fact, Fact::CannonScreen { .. }));
        self.facts.insert(1, (1, sequel));
    }

    pub(super) fn in_between<G: EngineGame>(line: &Variation<G>, ply: usize) -> Option<Self> {
        let fact = tactics::in_between(line, ply).filter(|fact| !line.is_helped(line.attacker(), ply, fact))?;
        Some(Self { facts: vec![(ply, fact)], quoted: ply + 3 })
    }

    pub(super) fn mate<G: EngineGame>(line: &Variation<G>) -> Option<Self> {
        let (Score::Mate(moves @ 1..), plies) = (line.score, line.moves.len()) else { return None };
        let end = &line.positions[plies];
        end.outcome_without_moves().filter(|outcome| outcome.winner == Some(line.attacker()))?;
        let mut story = Self::of(plies, Fact::Mate { moves: plies.div_ceil(2).max(moves as usize) });
        // At the end of a line that is not spelled out, a sentence can point only to the king.
        let needs_no_square = |fact: &Fact| {
            matches!(
                fact,
                Fact::DoubledCannons { .. } | Fact::BackRank { .. } | Fact::FacingKings { captures: false, .. }
            )
        };
        let pattern =
            defence::mating_pattern(end).into_iter().filter(|it| plies <= QUOTED_PLIES || needs_no_square(it));
        story.facts.extend(pattern.map(|fact| (plies, fact)));
        Some(story)
    }

    pub(super) fn material<G: EngineGame>(line: &Variation<G>, ledger: &Ledger<G>, win: Win) -> Option<Self> {
        let promotes = |ply: &usize| line.positions[*ply].promotion(line.moves[*ply]).is_some();
        let promotion = (0..win.settled).step_by(2).find(promotes);
        let by_capture = win.capture.filter(|&capture| promotion.is_none_or(|promotion| capture < promotion));
        let cause = win.capture.and_then(|ply| Self::preface(line, ply)).or_else(|| Self::capture(line, by_capture?));
        let cause = cause.or_else(|| Self::early_fork(line));
        let cause = cause.or(promotion.map(|ply| Self::promotion(line, ply))).or_else(|| Self::pressure(line));
        let cause = cause.or_else(|| Self::threat(line, win.capture?, &ledger.spoils(win.settled)[0]));
        // A promotion upsets the count, and so does an exchange that cancels the very piece that is said to be won.
        let taken_at_once = line.positions[0].captured(line.moves[0]).filter(|_| win.capture == Some(0));
        let is_cancelled = taken_at_once.is_some_and(|role| !ledger.spoils(win.settled)[0].contains(&role));
        if (0..win.settled).any(|ply| promotes(&ply)) || is_cancelled && cause.is_some() {
            return cause;
        }
        let mut story = cause.unwrap_or(Self { facts: Vec::new(), quoted: quoted(win.capture.unwrap_or(0) + 1) });
        story.facts.push((win.settled, ledger.tally(win.settled)));
        Some(story)
    }

    /// What explains a capture better than how its victim stands: a passed pawn, or an in-between move.
    fn preface<G: EngineGame>(line: &Variation<G>, capture: usize) -> Option<Self> {
        let mut starts = [0, 2].into_iter().filter(|&ply| capture == ply + 2 || capture == ply);
        let in_between = || starts.find_map(|ply| Self::in_between(line, ply));
        let is_plain_capture = capture == 0 && !line.positions[1].in_check();
        let costly_pawn = tactics::costly_pawn(line, capture).map(|fact| Self::of(1, fact));
        costly_pawn.or_else(in_between).filter(|_| !is_plain_capture)
    }

    /// An early attack on one of the pieces that are `won`, or on another that is saved at their cost.
    fn threat<G: EngineGame>(line: &Variation<G>, capture: usize, won: &[Role]) -> Option<Self> {
        let is_won = |fact: &Fact| matches!(fact, Fact::Hunted { target, .. } if won.contains(&target.role));
        let hunt = tactics::hunt(line, capture).filter(|(_, fact)| is_won(fact));
        let is_cost = line.positions[capture].captured(line.moves[capture]).is_some_and(|role| won.contains(&role));
        let threat = || Some((1, tactics::costly_threat(line, capture).filter(|_| is_cost)?));
        hunt.or_else(threat).map(|(ply, fact)| Self::of(ply, fact))
    }

    fn early_fork<G: EngineGame>(line: &Variation<G>) -> Option<Self> {
        tactics::early_fork(line).map(|(ply, fact)| Self::of(ply, fact))
    }

    fn promotion<G: EngineGame>(line: &Variation<G>, ply: usize) -> Self {
        Self { quoted: quoted(ply + 1), ..Self::of(ply, Fact::Promotion { to: line.moves[ply].to().name::<G>() }) }
    }

    /// A threat of mate or a run of checks, which may explain a line that wins nothing yet.
    pub(super) fn pressure<G: EngineGame>(line: &Variation<G>) -> Option<Self> {
        let after_own_moves = || (1..=line.moves.len().min(QUOTED_PLIES)).step_by(2);
        // A further check counts only if there is one whatever the reply.
        let is_sure = |ply: usize| {
            let position = &line.positions[ply - 2];
            let has_check = |next: G| next.legal_moves().into_iter().any(|mv| next.gives_check(mv));
            position.legal_moves().into_iter().all(|reply| has_check(position.after(reply)))
        };
        let is_trade = |ply: usize| {
            line.capture_square(ply - 2).is_some() || line.capture_square(ply - 1) == Some(line.moves[ply - 2].to())
        };
        let checks = after_own_moves()
            .take_while(|&ply| line.positions[ply].in_check() && (ply == 1 || is_sure(ply) && !is_trade(ply)));
        let count = checks.clone().count();
        let doubled = checks.clone().find_map(|ply| {
            let position = &line.positions[ply];
            let fact = defence::cannon_attack(position, position.checkers().first()?, position.king(position.turn()))?;
            matches!(fact, Fact::DoubledCannons { .. }).then(|| Self::of(ply, fact))
        });
        let threat = after_own_moves()
            .take(2)
            .find(|&ply| line.positions[ply].mate_threat().is_some() && (ply == 1 || line.is_forced(1)));
        let run_of_checks =
            (count >= 2).then(|| Self::early_fork(line).unwrap_or(Self::of(2 * count - 1, Fact::Checks { count })));
        doubled.or(threat.map(|ply| Self::of(ply, Fact::MateThreat))).or(run_of_checks)
    }

    /// Why the capture at a ply wins something.
    fn capture<G: EngineGame>(line: &Variation<G>, capture: usize) -> Option<Self> {
        if line.positions[capture].piece_at(line.moves[capture].to()).is_none() {
            let (position, mv) = (&line.positions[capture], line.moves[capture]);
            let target = Spot::new(position, Square::new::<G>(mv.to().file::<G>(), mv.from().rank::<G>()));
            return (capture == 0).then(|| Self { facts: vec![(0, Fact::EnPassant { target })], quoted: 1 });
        }
        let earlier = (0..capture).step_by(2).rev().take(2).filter(|&ply| ply < QUOTED_PLIES);
        let mut prepared = earlier.filter_map(|ply| {
            let (ply, fact) = tactics::preparing(line, ply, capture)?;
            let quoted =
                if matches!(fact, Fact::RemovesDefender { .. } | Fact::Overloaded { .. }) { capture + 1 } else { ply };
            Some(Self { quoted, facts: vec![(ply, fact)] })
        });
        let is_sound = |story: &Self| {
            story.quoted <= QUOTED_PLIES
                && !story.facts.iter().any(|(ply, fact)| line.is_helped(line.attacker(), *ply, fact))
        };
        // A piece that is given up to stop a mate is not lost for being loose.
        let under_pressure = || Self::pressure(line).filter(|story| story.quoted < capture);
        let two_threats =
            || tactics::double_threat(line, capture).map(|(ply, fact)| Self::of(ply, fact)).filter(is_sound);
        // Nor is one that its side was free to save.
        let plain = || {
            Self::plain_capture(line, capture)
                .filter(|it| is_sound(it) && (capture == 0 || line.is_forced(capture - 1)))
        };
        let is_beside_a_mate = |story: &Self| {
            matches!(story.facts[0].1, Fact::RemovesDefender { .. })
                && line.positions[capture - 1].mate_threat().is_some()
        };
        prepared
            .find(|it| is_sound(it) && !is_beside_a_mate(it))
            .or_else(under_pressure)
            .or_else(two_threats)
            .or_else(plain)
    }

    fn plain_capture<G: EngineGame>(line: &Variation<G>, ply: usize) -> Option<Self> {
        let (mv, before, after) = (line.moves[ply], &line.positions[ply], &line.positions[ply + 1]);
        let is_retaken = line.capture_square(ply + 1) == Some(mv.to());
        let with_check = || tactics::uncovered(before, after, after.king(after.turn()), !G::Bits::of(mv.to()));
        let unanswered = with_check().or_else(|| defence::false_defender(after, mv.to())).filter(|_| !is_retaken);
        let weakness = defence::weakness(before, mv);
        // Further down a line, that a piece is taken with profit is not yet a reason why it came to that.
        let is_loose = matches!(weakness, Fact::Undefended { .. } | Fact::Outnumbered { .. });
        let is_reason = ply == 0 || is_loose && line.capture_square(ply - 1) != Some(mv.to());
        let stands = [Some(weakness), defence::cannon_attack(before, mv.from(), mv.to())];
        let stands = stands.into_iter().flatten().filter(|_| is_reason).map(|fact| (ply, fact));
        let facts = Vec::from_iter(stands.chain(unanswered.map(|fact| (ply + 1, fact))));
        (!facts.is_empty()).then_some(Self { facts, quoted: ply + 1 })
    }
}
