//! How good a position is, as engines report it and records keep it.

use alloc::format;
use core::fmt;

use serde::{Deserialize, Serialize};

use crate::Color;

/// A score for one side: the side to move in an engine's analysis, and White in a game record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Score {
    /// Centipawns, which are hundredths of a pawn.
    Cp(i32),
    /// Moves until mate: negative when being mated, and 0 when the side to move has already lost.
    Mate(i32),
}

impl Score {
    /// Turns a score for `turn`, the side to move, to White's side.
    pub fn for_white(self, turn: Color) -> WhiteScore {
        let sign = turn.pick(1, -1);
        match self {
            Self::Cp(cp) => WhiteScore::Cp { cp: cp * sign },
            Self::Mate(moves) => WhiteScore::Mate { mate: moves * sign, winner: (moves == 0).then_some(!turn) },
        }
    }
}

/// A score from White's side, as people and JSON get it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema), ts(rename = "Score"), schema(as = Score))]
#[serde(untagged)]
pub enum WhiteScore {
    Cp {
        cp: i32,
    },
    Mate {
        mate: i32,
        /// Given only when `mate` is 0, which has no sign to show it.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(feature = "schema", ts(optional))]
        winner: Option<Color>,
    },
}

impl WhiteScore {
    /// A score that is already from White's side, as a record's is. It does not say who gave a mate in 0.
    pub fn new(score: Score) -> Self {
        match score {
            Score::Cp(cp) => Self::Cp { cp },
            Score::Mate(mate) => Self::Mate { mate, winner: None },
        }
    }

    /// The same score as `side` sees it.
    pub fn for_side(self, side: Color) -> Score {
        // Short of the end of the range, so that the sign can be turned and turned back.
        let turned = |white: i32| side.pick(1, -1) * white.max(-i32::MAX);
        match self {
            Self::Cp { cp } => Score::Cp(turned(cp)),
            Self::Mate { mate, .. } => Score::Mate(turned(mate)),
        }
    }
}

impl fmt::Display for WhiteScore {
    /// `+0.35`, `#3`, `#-2`, or the result once it is mate.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Self::Cp { cp } => format!("{:+.2}", f64::from(cp) / 100.0),
            Self::Mate { winner: Some(winner), .. } => winner.pick("1-0", "0-1").into(),
            Self::Mate { mate, .. } => format!("#{mate}"),
        })
    }
}
