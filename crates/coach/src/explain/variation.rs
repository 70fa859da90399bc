//! One of the engine's lines, played out on the board.

use riverrook_engine::{EngineGame, Score, exchange};
use riverrook_rules::{Bitboard, Color, History, Move, Outcome, Role, Square};

use super::board::Board;
use super::claim::{Fact, Spot};
use crate::analyst::Finding;

/// The side that begins it is the attacker, and moves at the even plies.
#[derive(Debug)]
pub(crate) struct Variation<G> {
    /// The game up to the start of the line.
    pub history: History<G>,
    /// One more than there are moves.
    pub positions: Vec<G>,
    pub moves: Vec<Move>,
    /// For the attacker.
    pub score: Score,
    /// How the rules end the game after the last move, if they do.
    pub outcome: Option<Outcome>,
    /// The first ply whose position has stood before.
    pub repeats_at: Option<usize>,
    /// The move that led here, with the position before it.
    pub previous: Option<(G, Move)>,
}

impl<G: EngineGame> Variation<G> {
    pub fn new(mut history: History<G>, finding: &Finding) -> Self {
        let (past, first) = (history.clone(), history.moves().len());
        let previous = first.checked_sub(1).map(|ply| (history.positions()[ply].clone(), history.moves()[ply]));
        let mut repeats_at = history.earlier_occurrences().nth(1).map(|_| 0);
        for (ply, &mv) in (1..).zip(&finding.line) {
            history.push(mv).expect("a finding's moves are legal");
            repeats_at = repeats_at.or(history.earlier_occurrences().next().map(|_| ply));
        }
        Self {
            history: past,
            positions: history.positions()[first..].into(),
            moves: finding.line.clone(),
            score: finding.score,
            outcome: history.outcome(),
            repeats_at,
            previous: previous.filter(|(_, mv)| !mv.is_null()),
        }
    }

    pub fn attacker(&self) -> Color {
        self.positions[0].turn()
    }

    /// What the attacker gains by the move at a ply, in centipawns.
    pub fn gain(&self, ply: usize) -> i32 {
        exchange::gain(&self.positions[ply], self.moves[ply]) * if ply.is_multiple_of(2) { 1 } else { -1 }
    }

    /// The square on which the move at a ply captures.
    pub fn capture_square(&self, ply: usize) -> Option<Square> {
        let mv = *self.moves.get(ply)?;
        self.positions[ply].captured(mv).map(|_| mv.to())
    }

    /// The square on which the move that led here captured.
    pub fn previous_capture(&self) -> Option<Square> {
        self.previous.as_ref().and_then(|(position, mv)| position.captured(*mv).map(|_| mv.to()))
    }

    /// Where the piece that is captured at a ply stood at the start of the line.
    pub fn victim(&self, ply: usize) -> Option<Square> {
        self.origin(self.capture_square(ply)?, ply, 0)
    }

    /// The first ply, from `first` on, that captures on a square.
    pub fn falls_at(&self, square: Square, first: usize) -> Option<usize> {
        (first..self.moves.len()).find(|&ply| self.capture_square(ply) == Some(square))
    }

    /// Where the piece on a square at ply `now` stood at an earlier ply.
    pub fn origin(&self, square: Square, now: usize, then: usize) -> Option<Square> {
        let piece = self.positions[now].piece_at(square)?;
        if piece.role() == Role::King {
            return Some(self.positions[then].king(piece.color()));
        }
        let own_moves = (then..now).rev().filter(|&ply| self.positions[ply].turn() == piece.color());
        let origin =
            own_moves.map(|ply| self.moves[ply]).fold(square, |at, mv| if mv.to() == at { mv.from() } else { at });
        // Castling and promotion lose the trail.
        (self.positions[then].piece_at(origin) == Some(piece)).then_some(origin)
    }

    /// Where the piece that starts the line on a square stands at a ply.
    pub fn whereabouts(&self, origin: Square, ply: usize) -> Option<Square> {
        let alike = self.positions[ply].by_piece(self.positions[0].piece_at(origin)?);
        alike.squares().find(|&square| self.origin(square, ply, 0) == Some(origin))
    }

    /// Whether the move at a ply answers something: a check, a capture, or a threat to mate or to win the piece moved.
    pub fn is_forced(&self, ply: usize) -> bool {
        let (position, Some(mv)) = (&self.positions[ply], self.moves.get(ply)) else { return true };
        let takes_back = ply > 0 && self.capture_square(ply - 1).is_some() && self.capture_square(ply).is_some();
        let flees = position.pass().is_none_or(|passed| passed.can_win_piece(mv.from(), 0));
        takes_back || flees || position.mate_threat().is_some()
    }

    /// Whether a fact that favours `side` names a piece that the other side has put there of its own free will.
    pub fn is_helped(&self, side: Color, ply: usize, fact: &Fact) -> bool {
        let mut replies = (1..ply).filter(|&reply| self.positions[reply].turn() != side);
        replies.any(|reply| {
            let is_named = |spot: &Spot| self.origin(spot.at, ply, reply + 1) == Some(self.moves[reply].to());
            fact.pieces().iter().any(|(_, spot)| spot.side != side && is_named(spot)) && !self.is_forced(reply)
        })
    }
}
