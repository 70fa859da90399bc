//! How a game ends by its rules.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Color;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    Checkmate,
    /// A draw in chess, a loss in xiangqi.
    Stalemate,
    InsufficientMaterial,
    /// A third occurrence of the position that is nobody's fault.
    Repetition,
    PerpetualCheck,
    PerpetualChase,
    /// Too many plies without progress.
    MoveLimit,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Checkmate => "checkmate",
            Self::Stalemate => "stalemate",
            Self::InsufficientMaterial => "insufficient material",
            Self::Repetition => "repetition",
            Self::PerpetualCheck => "perpetual check",
            Self::PerpetualChase => "perpetual chase",
            Self::MoveLimit => "the move limit",
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// `None` is a draw.
    pub winner: Option<Color>,
    pub reason: Reason,
}

impl Outcome {
    pub const fn draw(reason: Reason) -> Self {
        Self { winner: None, reason }
    }

    pub const fn win(winner: Color, reason: Reason) -> Self {
        Self { winner: Some(winner), reason }
    }

    /// `1-0`, `0-1` or `1/2-1/2`.
    pub fn result(self) -> &'static str {
        self.winner.map_or("1/2-1/2", |winner| winner.pick("1-0", "0-1"))
    }
}
