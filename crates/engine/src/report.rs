//! An analysis in words, for people and for JSON.

use riverrook_rules::notation::write_moves;
use riverrook_rules::{Game, Notation};
use serde::{Deserialize, Serialize};

use crate::{Analysis, Line, WhiteScore};

/// What a search has found, with its moves written out and its scores from White's side.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema))]
pub struct AnalysisReport {
    pub depth: u32,
    pub nodes: u64,
    pub seconds: f64,
    /// The best first.
    pub lines: Vec<AnalysisLine>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema))]
pub struct AnalysisLine {
    pub score: WhiteScore,
    /// In coordinates.
    pub pv: Vec<String>,
    /// The same moves in the chosen notation.
    pub text: Vec<String>,
}

impl AnalysisReport {
    pub fn new<G: Game>(analysis: &Analysis, position: &G, notation: Notation) -> Self {
        let write = |line: &Line| AnalysisLine {
            score: line.score.for_white(position.turn()),
            pv: write_moves(position, &line.pv, Notation::Coordinate),
            text: write_moves(position, &line.pv, notation),
        };
        let lines = analysis.lines.iter().map(write).collect();
        Self { depth: analysis.depth, nodes: analysis.nodes, seconds: analysis.elapsed.as_secs_f64(), lines }
    }

    /// The best move in coordinates, if there is a legal one.
    pub fn best(&self) -> Option<&str> {
        self.lines.first()?.pv.first().map(String::as_str)
    }
}
