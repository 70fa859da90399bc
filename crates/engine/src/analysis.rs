//! What a search reports.

use std::fmt;
use std::time::Duration;

use riverrook_rules::{Color, Move};
use serde::{Deserialize, Serialize};

use crate::{Bound, Value};

/// The state of a search. A position with no move to search gives one line with an empty `pv`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    pub depth: u32,
    /// The longest line that was looked at, in plies.
    pub selective_depth: u32,
    pub nodes: u64,
    pub elapsed: Duration,
    /// How much of the hash table this search has filled, per mille.
    pub hashfull: u32,
    /// The positions whose result a tablebase gave.
    pub tablebase_hits: u64,
    /// The best line first.
    pub lines: Vec<Line>,
}

impl Analysis {
    pub fn best(&self) -> Option<Move> {
        self.lines.first()?.pv.first().copied()
    }

    pub fn nodes_per_second(&self) -> u64 {
        (self.nodes as f64 / self.elapsed.as_secs_f64().max(1e-6)) as u64
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    pub score: Score,
    /// The score in the network's own units, which training needs.
    #[doc(hidden)]
    pub value: Value,
    /// [`Bound::Lower`] if the search was stopped while the score was still rising.
    pub bound: Bound,
    pub wdl: Wdl,
    /// The principal variation: best play by both sides.
    pub pv: Vec<Move>,
}

/// The chances of the side to move, per mille.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wdl {
    pub win: u32,
    pub draw: u32,
    pub loss: u32,
}

/// A score for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    Cp(i32),
    /// Moves until mate: negative when being mated, and 0 when the side to move has already lost.
    Mate(i32),
}

impl Score {
    /// The same score from White's side, when `turn` is to move.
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
