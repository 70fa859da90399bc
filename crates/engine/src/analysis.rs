//! What a search reports.

use std::time::Duration;

use riverrook_rules::{Move, Score};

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
    /// For the side to move.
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
