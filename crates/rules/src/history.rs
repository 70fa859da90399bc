//! A line of play, which knows when the game is over.

use alloc::vec;
use alloc::vec::Vec;

use crate::{Game, IllegalMove, Move, Outcome, Reason};

/// A start position and the moves played from it.
#[derive(Clone, Debug)]
pub struct History<G> {
    /// One more than there are moves.
    positions: Vec<G>,
    moves: Vec<Move>,
}

impl<G: Game> Default for History<G> {
    fn default() -> Self {
        Self::new(G::start())
    }
}

impl<G: Game> History<G> {
    pub fn new(start: G) -> Self {
        Self { positions: vec![start], moves: Vec::new() }
    }

    pub fn start(&self) -> &G {
        &self.positions[0]
    }

    /// The present position.
    pub fn position(&self) -> &G {
        &self.positions[self.moves.len()]
    }

    /// The start position, and the one after each move.
    pub fn positions(&self) -> &[G] {
        &self.positions
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The last move with the squares that its coordinates name, for a drawing to mark.
    #[doc(hidden)]
    pub fn last_step(&self) -> Option<Move> {
        let (before, &mv) = self.positions.iter().zip(&self.moves).next_back().filter(|(_, mv)| !mv.is_null())?;
        Some(Move::new(mv.from(), before.written_target(mv)))
    }

    /// Plays a legal move, or [`Move::NULL`] when not in check. Play may go on past a repetition or the move limit.
    pub fn push(&mut self, mv: Move) -> Result<(), IllegalMove> {
        let position = self.position();
        let next = if mv.is_null() { position.pass() } else { position.is_legal(mv).then(|| position.after(mv)) };
        self.positions.push(next.ok_or(IllegalMove)?);
        self.moves.push(mv);
        Ok(())
    }

    /// Takes back the last move.
    pub fn pop(&mut self) -> Option<Move> {
        let mv = self.moves.pop()?;
        self.positions.pop();
        Some(mv)
    }

    /// The number of last plies that a repetition could span: none of them is irreversible or a null move.
    #[doc(hidden)]
    pub fn reversible_plies(&self) -> usize {
        let quiet_plies = self.position().quiet_plies().into();
        self.moves.iter().rev().take(quiet_plies).take_while(|mv| !mv.is_null()).count()
    }

    /// The plies at which the present position stood before, the latest first.
    pub fn earlier_occurrences(&self) -> impl Iterator<Item = usize> {
        let (now, key) = (self.moves.len(), self.position().key());
        (now - self.reversible_plies()..now).rev().filter(move |&ply| self.positions[ply].key() == key)
    }

    /// The outcome if the moves since an [earlier occurrence](Self::earlier_occurrences) were judged as a repetition.
    #[doc(hidden)]
    pub fn judge_since(&self, ply: usize) -> Outcome {
        G::judge_repetition(&self.positions[ply..], &self.moves[ply..])
    }

    /// How the game has ended, if it has. A third repetition and the move limit end it without a claim.
    pub fn outcome(&self) -> Option<Outcome> {
        let position = self.position();
        position
            .outcome_without_moves()
            .or_else(|| position.is_dead().then_some(Outcome::draw(Reason::InsufficientMaterial)))
            .or_else(|| self.earlier_occurrences().nth(1).map(|first| self.judge_since(first)))
            .or_else(|| (position.quiet_plies() >= G::MOVE_LIMIT).then_some(Outcome::draw(Reason::MoveLimit)))
    }
}
