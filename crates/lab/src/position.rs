//! All that an algorithm knows of a game.

use riverrook_engine::EngineGame;
use riverrook_rules::{Color, Game, Move, MoveKind, Notation, Outcome, Role, Square};

use crate::{Evaluation, EvaluationError, MoveLabel};

/// A node of a game tree.
pub(crate) trait Position: Sized {
    fn turn(&self) -> Color;

    /// In alphabetical order of their coordinates.
    fn moves(&self) -> Vec<Move>;

    fn after(&self, mv: Move) -> Self;

    /// How the game has ended, if there is no legal move.
    fn ending(&self) -> Option<Outcome>;

    /// Centipawns from White's side.
    fn evaluate(&self) -> Result<i32, EvaluationError>;

    /// The worth of the victim and of the attacker, if `mv` is a capture.
    fn capture(&self, mv: Move) -> Option<(i32, i32)>;

    /// Equal for equal positions.
    fn key(&self) -> u64;

    fn label(&self, mv: Move, notation: Notation) -> MoveLabel;

    fn fen(&self) -> Option<String>;
}

/// A position of chess or xiangqi, with the evaluation that is to judge it.
pub(crate) struct Board<'a, G> {
    position: G,
    evaluation: &'a Evaluation<G>,
    /// The score by tables, kept up move by move: a move changes four of its terms at most.
    sum: i32,
}

impl<'a, G: EngineGame> Board<'a, G> {
    pub fn new(position: &G, evaluation: &'a Evaluation<G>) -> Self {
        let sum = evaluation.tables().map_or(0, |tables| tables.sum(position));
        Self { position: position.clone(), evaluation, sum }
    }
}

impl<G: EngineGame> Position for Board<'_, G> {
    #[inline]
    fn turn(&self) -> Color {
        self.position.turn()
    }

    fn moves(&self) -> Vec<Move> {
        let mut keys = Vec::with_capacity(64);
        self.position.for_each_move(MoveKind::All, |mv| {
            keys.push(u64::from(spelling(&self.position, mv)) << 16 | u64::from(mv.to_bits()));
        });
        keys.sort_unstable();
        keys.into_iter().map(|key| Move::from_bits(key as u16)).collect()
    }

    #[inline]
    fn after(&self, mv: Move) -> Self {
        let mut next = Self { position: self.position.clone(), ..*self };
        let effect = next.position.play_unchecked(mv);
        if let Some(tables) = self.evaluation.tables() {
            next.sum += tables.change(&effect);
        }
        next
    }

    #[inline]
    fn ending(&self) -> Option<Outcome> {
        self.position.outcome_without_moves()
    }

    #[inline]
    fn evaluate(&self) -> Result<i32, EvaluationError> {
        if self.evaluation.tables().is_some() { Ok(self.sum) } else { self.evaluation.score(&self.position) }
    }

    #[inline]
    fn capture(&self, mv: Move) -> Option<(i32, i32)> {
        let worth = |role: Role| G::PIECE_VALUES[role.index()];
        Some((worth(self.position.captured(mv)?), worth(self.position.mover(mv).role())))
    }

    #[inline]
    fn key(&self) -> u64 {
        self.position.key()
    }

    fn label(&self, mv: Move, notation: Notation) -> MoveLabel {
        MoveLabel::new(&self.position, mv, notation)
    }

    fn fen(&self) -> Option<String> {
        Some(self.position.explicit_fen())
    }
}

/// A number that sorts as the move's coordinates do.
#[inline]
fn spelling<G: Game>(position: &G, mv: Move) -> u32 {
    let square = |square: Square| (square.file::<G>() * G::RANKS + square.rank::<G>()) as u8;
    // A pawn that names no underpromotion becomes a queen, and other moves have no rivals to differ from.
    let promotion = mv.underpromotion().unwrap_or(Role::Queen).letter() as u8;
    u32::from_be_bytes([0, square(mv.from()), square(position.written_target(mv)), promotion])
}
