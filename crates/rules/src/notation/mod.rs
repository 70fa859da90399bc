//! Moves as text.

pub mod coordinate;

use crate::{Chess, Game, Move, Xiangqi};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Notation {
    Coordinate,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveError {
    #[error("{0:?} is not a legal move")]
    Illegal(String),
}

/// Reading and writing a position's moves.
pub trait Notate {
    const DEFAULT_NOTATION: Notation;

    fn write_move(&self, mv: Move, notation: Notation) -> String;

    /// Reads a legal move in any notation of the game.
    fn read_move(&self, text: &str) -> Result<Move, MoveError>;
}

macro_rules! impl_notate {
    ($($game:ty),*) => {$(
        impl Notate for $game {
            const DEFAULT_NOTATION: Notation = Notation::Coordinate;

            fn write_move(&self, mv: Move, _: Notation) -> String {
                coordinate::write(self, mv, Self::FIRST_RANK)
            }

            fn read_move(&self, text: &str) -> Result<Move, MoveError> {
                coordinate::read(self, text, Self::FIRST_RANK).ok_or_else(|| MoveError::Illegal(text.into()))
            }
        }
    )*};
}

impl_notate!(Chess, Xiangqi);
