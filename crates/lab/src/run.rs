//! One row of the lab's table.

use std::fmt::{self, Write};
use std::str::FromStr;

use riverrook_engine::WhiteScore;
use riverrook_rules::Color;
use serde::{Serialize, Serializer};

use crate::{Algorithm, MoveLabel, Report, Search};

/// What searches for a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Textbook(Algorithm),
    /// Riverrook's own search, with its network.
    Engine,
}

impl Method {
    pub fn all() -> Vec<Self> {
        Algorithm::ALL.into_iter().map(Self::Textbook).chain([Self::Engine]).collect()
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if let Self::Textbook(algorithm) = self { algorithm.name() } else { "engine" })
    }
}

impl FromStr for Method {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        crate::choose("algorithm", name, &Self::all())
    }
}

impl Serialize for Method {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// The result of one search. The engine counts only its nodes.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Run {
    pub algorithm: Method,
    pub eval: String,
    pub depth: u32,
    /// In coordinates; `None` where there is no legal move.
    pub r#move: Option<String>,
    pub text: Option<String>,
    pub score: WhiteScore,
    pub nodes: u64,
    pub leaves: Option<u64>,
    pub internal: Option<u64>,
    pub cutoffs: Option<u64>,
    pub branching: Option<f64>,
    pub seconds: f64,
}

impl Run {
    /// The row for `report`, whose `best` move is `turn`'s.
    pub fn of_search(search: &Search, eval: &str, report: &Report, best: Option<MoveLabel>, turn: Color) -> Self {
        let (r#move, text) = best.map(|label| (label.r#move, label.text)).unzip();
        Self {
            algorithm: Method::Textbook(search.algorithm),
            eval: eval.into(),
            depth: search.plies(),
            r#move,
            text,
            score: report.score.for_white(turn),
            nodes: report.counts.nodes,
            leaves: Some(report.counts.leaves),
            internal: Some(report.counts.internal()),
            cutoffs: Some(report.counts.cutoffs),
            branching: Some(report.counts.branching()),
            seconds: report.elapsed.as_secs_f64(),
        }
    }
}

/// The rows under a header. A score fills one of two columns: centipawns, or the moves to mate.
pub fn csv(runs: &[Run]) -> String {
    let mut csv = "algorithm,eval,depth,move,cp,mate,nodes,leaves,internal,cutoffs,branching,seconds\n".to_owned();
    for Run { algorithm, eval, depth, r#move, score, nodes, leaves, internal, cutoffs, branching, seconds, .. } in runs
    {
        let (eval, mv) = (csv_text(eval), r#move.as_deref().unwrap_or_default());
        let score = match score {
            WhiteScore::Cp { cp } => format!("{cp},"),
            WhiteScore::Mate { mate, .. } => format!(",{mate}"),
        };
        let counts =
            [leaves, internal, cutoffs].map(|count| count.map(|n| n.to_string()).unwrap_or_default()).join(",");
        let branching = branching.map(|branching| format!("{branching:.4}")).unwrap_or_default();
        _ = writeln!(csv, "{algorithm},{eval},{depth},{mv},{score},{nodes},{counts},{branching},{seconds:.6}");
    }
    csv
}

/// A name of the user's choosing, which must not split its row or run as a spreadsheet's formula.
fn csv_text(text: &str) -> String {
    let guard = if text.starts_with(['=', '+', '-', '@', '\t', '\r']) { "'" } else { "" };
    let text = format!("{guard}{text}");
    if text.contains([',', '"', '\n', '\r']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}
