//! What the rules decide: draws, and losses by perpetual check or chase. None is named unless it can be forced.

use riverrook_engine::{EngineGame, Proven, Score, ending};
use riverrook_rules::{Color, GameKind, History, Move, Reason};

use super::claim::Fact;
use super::material::PAWN;
use super::story::Story;
use super::variation::Variation;

/// A proof of a draw may have this many moves of the side that forces it, and visit this many positions.
const PROOF_MOVES: usize = 6;
const PROOF_POSITIONS: usize = 5000;
/// The move limit is a reason from this many plies before it.
const NEAR_LIMIT: u16 = 24;

/// How the rules end a line in favour of its attacker, or save it. `other` is the line that it is compared with.
pub(super) fn ruling<G: EngineGame>(line: &Variation<G>, other: &Variation<G>) -> Option<Story> {
    let (plies, is_level) = (line.moves.len(), line.score == Score::Cp(0));
    let is_forced = || can_force_draw(line);
    let by_outcome = match line.outcome.map(|outcome| (outcome.reason, outcome.winner)) {
        Some((Reason::Stalemate, None)) if is_level && is_forced() => Some(Story::of(plies, Fact::Stalemate)),
        Some((Reason::PerpetualCheck | Reason::PerpetualChase, winner)) if winner == Some(line.attacker()) => {
            let has_no_choice = (1..plies).step_by(2).all(|ply| line.positions[ply].count_moves() == 1);
            has_no_choice.then(|| Story::of(plies, Fact::Perpetual))
        }
        _ => None,
    };
    let repetition = || line.repeats_at.filter(|_| is_level && is_forced()).map(|ply| Story::of(ply, Fact::Repetition));
    by_outcome.or_else(|| move_limit(line, other)).or_else(repetition)
}

/// The line is level because the count runs on, which the other line stops or outruns.
fn move_limit<G: EngineGame>(line: &Variation<G>, other: &Variation<G>) -> Option<Story> {
    let left = G::MOVE_LIMIT.saturating_sub(line.positions[0].quiet_plies());
    let runs_on = line.positions.iter().skip(1).take(left.max(1).into()).all(|position| position.quiet_plies() > 0);
    let is_level = matches!(line.score, Score::Cp(cp) if cp.abs() < PAWN / 2);
    let is_stopped = matches!(other.score, Score::Mate(_)) || other.positions.iter().any(|it| it.quiet_plies() == 0);
    if !(left <= NEAR_LIMIT && runs_on && is_level && is_stopped) {
        return None;
    }
    Some(Story::of(0, if left == 0 { Fact::MoveLimit } else { Fact::LimitNear { plies: left } }))
}

/// The best move starts the count again, where the refutation lives on it.
pub(super) fn restart<G: EngineGame>(best: &Variation<G>, refutation: &Story) -> Option<Story> {
    let is_about_limit = matches!(refutation.facts[0].1, Fact::MoveLimit | Fact::LimitNear { .. });
    (is_about_limit && best.positions.get(1)?.quiet_plies() == 0).then(|| Story::of(1, Fact::CountRestarts))
}

/// The line comes by force to an ending that the tables give as drawn, or won, for its attacker.
pub(super) fn known_ending<G: EngineGame>(line: &Variation<G>) -> Option<Story> {
    // Only of chess are there other tables to check the claim against.
    let mut forced = (0..line.positions.len().min(4))
        .take_while(|&ply| G::KIND == GameKind::Chess && (ply < 2 || line.is_forced(1)));
    let (ply, result) = forced.find_map(|ply| Some((ply, ending::probe(&line.positions[ply])?)))?;
    let is_entered = ply > 0 || line.previous_capture().is_some();
    match if ply.is_multiple_of(2) { result } else { -result } {
        Proven::Draw if is_entered => Some(Story::of(ply, Fact::KnownEnding { is_won: false })),
        Proven::Win if is_entered => Some(Story::of(ply, Fact::KnownEnding { is_won: true })),
        _ => None,
    }
}

/// Whether the attacker gets a draw against every defence, by the first move of its line and then checks.
fn can_force_draw<G: EngineGame>(line: &Variation<G>) -> bool {
    let start = line.history.moves().len();
    let mut proof = Proof {
        history: line.history.clone(),
        start,
        side: line.attacker(),
        first: line.moves.first().copied(),
        budget: PROOF_POSITIONS,
    };
    (0..=PROOF_MOVES).any(|moves| proof.holds(moves))
}

struct Proof<G> {
    history: History<G>,
    start: usize,
    side: Color,
    first: Option<Move>,
    budget: usize,
}

impl<G: EngineGame> Proof<G> {
    fn holds(&mut self, moves_left: usize) -> bool {
        // A position that has come round within the proof can be brought round again.
        let circle = self.history.earlier_occurrences().find(|&ply| ply >= self.start);
        if let Some(outcome) = self.history.outcome().or(circle.map(|ply| self.history.judge_since(ply))) {
            return outcome.winner != Some(!self.side);
        }
        let position = self.history.position().clone();
        if self.budget == 0 || position.turn() == self.side && moves_left == 0 {
            return false;
        }
        self.budget -= 1;
        let mut moves = position.legal_moves().into_iter();
        if position.turn() != self.side {
            return moves.all(|mv| self.holds_after(mv, moves_left));
        }
        let first = self.first.filter(|_| self.history.moves().len() == self.start);
        moves.any(|mv| {
            first.map_or(position.gives_check(mv), |first| first == mv) && self.holds_after(mv, moves_left - 1)
        })
    }

    fn holds_after(&mut self, mv: Move, moves_left: usize) -> bool {
        self.history.push(mv).expect("the move is legal");
        let holds = self.holds(moves_left);
        self.history.pop();
        holds
    }
}
