//! How a game ends by its rules.

use serde::{Deserialize, Serialize};

use crate::Color;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, derive_more::Display)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[display(rename_all = "lowercase")]
pub enum Reason {
    Checkmate,
    /// A draw in chess, a loss in xiangqi.
    Stalemate,
    #[display("insufficient material")]
    InsufficientMaterial,
    /// A third occurrence of the position that is nobody's fault.
    Repetition,
    #[display("perpetual check")]
    PerpetualCheck,
    #[display("perpetual chase")]
    PerpetualChase,
    /// Too many plies without progress.
    #[display("the move limit")]
    MoveLimit,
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
