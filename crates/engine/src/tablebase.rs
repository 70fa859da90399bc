//! Endings whose results are known, and need no search.

use std::fmt::Debug;
use std::ops::Neg;

use riverrook_rules::{History, Move};

use crate::Value;

/// The result of perfect play for the side to move, under the move limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Proven {
    Loss,
    Draw,
    Win,
}

impl Neg for Proven {
    type Output = Self;

    /// The same result for the other side.
    fn neg(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }
}

impl Proven {
    pub(crate) fn at(self, ply: usize) -> Value {
        match self {
            Self::Loss => -Value::proven_at(ply),
            Self::Draw => Value::DRAW,
            Self::Win => Value::proven_at(ply),
        }
    }
}

/// A move of a solved position.
#[derive(Clone, Copy, Debug)]
pub struct RankedMove {
    pub mv: Move,
    pub result: Proven,
    /// The lower the better. Those of the lowest rank are sure to get the best result, and the search chooses among them.
    pub rank: usize,
}

/// A store of solved endings. It answers `None` wherever it does not know, and the search goes on without it.
pub trait Tablebase<G>: Debug + Send + Sync {
    /// No position with more pieces is asked about.
    fn most_pieces(&self) -> usize;

    /// The result of a position whose count toward the move limit has just been reset.
    fn probe(&self, position: &G) -> Option<Proven>;

    /// What each of `moves` leads to.
    fn rank_moves(&self, history: &History<G>, moves: &[Move]) -> Option<Vec<RankedMove>>;
}
