//! One row of the lab's table.

use std::str::FromStr;

use riverrook_engine::WhiteScore;
use riverrook_rules::Color;
use serde::{Deserialize, Serialize};

use crate::svg::grouped;
use crate::{Algorithm, MoveLabel, Report, Search};

/// What searches for a row of the lab's table: a textbook algorithm, or the real engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, derive_more::Display)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS), ts(type = "Algorithm | \"engine\""))]
#[serde(into = "String", try_from = "String")]
pub enum Method {
    Textbook(Algorithm),
    /// Riverrook's own search, with its network.
    #[display("engine")]
    Engine,
}

impl Method {
    pub fn all() -> Vec<Self> {
        Algorithm::ALL.into_iter().map(Self::Textbook).chain([Self::Engine]).collect()
    }
}

impl FromStr for Method {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        riverrook_rules::names::choose("algorithm", name, &Self::all())
    }
}

impl From<Method> for String {
    fn from(method: Method) -> Self {
        method.to_string()
    }
}

impl TryFrom<String> for Method {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        name.parse()
    }
}

#[cfg(feature = "schema")]
impl utoipa::PartialSchema for Method {
    fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
        let text = utoipa::openapi::ObjectBuilder::new().schema_type(utoipa::openapi::Type::String);
        text.enum_values(Some(Self::all().into_iter().map(String::from))).into()
    }
}

#[cfg(feature = "schema")]
impl utoipa::ToSchema for Method {}

/// A row of the lab's table. The engine counts only its nodes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema), ts(rename = "LabRun"), schema(as = LabRun))]
pub struct Run {
    pub algorithm: Method,
    pub eval: String,
    pub depth: u32,
    /// In coordinates, if there is a legal move.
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
    pub(crate) fn of_search(
        search: &Search,
        eval: &str,
        report: &Report,
        best: Option<MoveLabel>,
        turn: Color,
    ) -> Self {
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

    /// The line above the rows of [`Self::table_line`].
    pub fn table_headings() -> String {
        table_line(HEADINGS)
    }

    pub fn table_line(&self) -> String {
        let dash = || "-".to_owned();
        let count = |count: Option<u64>| count.map_or_else(dash, grouped);
        table_line([
            &self.algorithm.to_string(),
            &self.eval,
            &self.depth.to_string(),
            &grouped(self.nodes),
            &count(self.leaves),
            &count(self.internal),
            &count(self.cutoffs),
            &self.branching.map_or_else(dash, |branching| format!("{branching:.2}")),
            &format!("{:.4}", self.seconds),
            &self.score.to_string(),
            self.text.as_deref().unwrap_or("-"),
        ])
    }
}

const HEADINGS: [&str; 11] =
    ["algorithm", "eval", "depth", "nodes", "leaves", "internal", "cut-offs", "branching", "seconds", "score", "move"];

/// The move comes last, where characters of double width upset no column.
fn table_line(cells: [&str; 11]) -> String {
    let [algorithm, eval, depth, nodes, leaves, internal, cutoffs, branching, seconds, score, mv] = cells;
    let counts = format!("{nodes:>13} {leaves:>13} {internal:>11} {cutoffs:>10} {branching:>9}");
    format!("{algorithm:13} {eval:8} {depth:>5} {counts} {seconds:>8} {score:>6}  {mv}\n")
}

/// The rows under a header. A score fills one of two columns: centipawns, or the moves to mate.
pub fn csv(runs: &[Run]) -> String {
    let header = "algorithm,eval,depth,move,cp,mate,nodes,leaves,internal,cutoffs,branching,seconds\n";
    let mut writer = csv::Writer::from_writer(Vec::from(header));
    for run in runs {
        let (cp, mate) = match run.score {
            WhiteScore::Cp { cp } => (Some(cp), None),
            WhiteScore::Mate { mate, .. } => (None, Some(mate)),
        };
        let search = (run.algorithm, without_formula(&run.eval), run.depth, &run.r#move);
        let counts = (run.nodes, run.leaves, run.internal, run.cutoffs);
        let branching = run.branching.map(|branching| format!("{branching:.4}"));
        let row = (search, cp, mate, counts, branching, format!("{:.6}", run.seconds));
        writer.serialize(row).expect("a row is plain data");
    }
    String::from_utf8(writer.into_inner().expect("memory takes any write")).expect("every cell is text")
}

/// A name of the user's choosing must not run as a spreadsheet's formula.
fn without_formula(text: &str) -> String {
    if text.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("'{text}") } else { text.to_owned() }
}
