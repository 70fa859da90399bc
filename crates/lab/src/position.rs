//! All that an algorithm knows of a game.

use std::cell::OnceCell;

use riverrook_engine::EngineGame;
use riverrook_rules::{Bitboard, Color, Game, Move, MoveKind, Notation, Outcome, Role, Square};

use crate::glance::{Glance, surely_moves};
use crate::{Evaluation, EvaluationError, MoveLabel};

/// A node of a game tree.
pub(crate) trait Position: Sized {
    fn turn(&self) -> Color;

    /// In alphabetical order of their coordinates.
    fn moves(&self) -> Vec<Move>;

    /// The same in any order, which may be quicker.
    fn unsorted_moves(&self) -> Vec<Move> {
        self.moves()
    }

    fn after(&self, mv: Move) -> Self;

    /// The evaluation after `mv`, where it can be told without playing the move that the game goes on.
    fn glance(&self, _mv: Move) -> Option<i32> {
        None
    }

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
    glance: OnceCell<Option<Glance>>,
}

impl<'a, G: EngineGame> Board<'a, G> {
    pub fn new(position: &G, evaluation: &'a Evaluation<G>) -> Self {
        let sum = evaluation.tables().map_or(0, |tables| tables.sum(position));
        Self { position: position.clone(), evaluation, sum, glance: OnceCell::new() }
    }
}

impl<G: EngineGame> Position for Board<'_, G> {
    #[inline]
    fn turn(&self) -> Color {
        self.position.turn()
    }

    fn moves(&self) -> Vec<Move> {
        let mut keys = Vec::with_capacity(64);
        self.position
            .for_each_move(MoveKind::All, |mv| keys.push(spelling(&self.position, mv) << 16 | u32::from(mv.to_bits())));
        keys.sort_unstable();
        keys.into_iter().map(|key| Move::from_bits(key as u16)).collect()
    }

    #[inline]
    fn unsorted_moves(&self) -> Vec<Move> {
        self.position.legal_moves()
    }

    #[inline]
    fn after(&self, mv: Move) -> Self {
        let mut next = Self { position: self.position.clone(), glance: OnceCell::new(), ..*self };
        let effect = next.position.play_unchecked(mv);
        if let Some(tables) = self.evaluation.tables() {
            next.sum += tables.change(&effect);
        }
        next
    }

    #[inline(always)]
    fn glance(&self, mv: Move) -> Option<i32> {
        let tables = self.evaluation.tables()?;
        let glance = (*self.glance.get_or_init(|| Glance::new(&self.position)))?;
        Some(self.sum + glance.change(&self.position, mv, tables)?)
    }

    #[inline]
    fn ending(&self) -> Option<Outcome> {
        if surely_moves(&self.position) { None } else { self.position.outcome_without_moves() }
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

/// A number of 16 bits that sorts as the move's coordinates do.
#[inline(always)]
fn spelling<G: Game>(position: &G, mv: Move) -> u32 {
    let square = |square: Square| (square.file::<G>() * G::RANKS + square.rank::<G>()) as u32;
    let may_castle = position.by_color(position.turn()).has(mv.to());
    let target = if may_castle { position.written_target(mv) } else { mv.to() };
    // The letters b, n, q and r. A pawn that names no underpromotion becomes a queen.
    let promotion = match mv.underpromotion() {
        Some(Role::Bishop) => 0,
        Some(Role::Knight) => 1,
        None => 2,
        Some(_) => 3,
    };
    square(mv.from()) << 9 | square(target) << 2 | promotion
}
