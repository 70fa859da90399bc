//! The lab's requests: depth experiments, recorded trees, and evaluations taken apart.

mod documents;
mod evaluation;
mod experiment;
mod tree;

pub use documents::Documents;
pub use evaluation::{EvaluationRequest, LabEvaluation, PieceShare, PieceTable};
pub use experiment::{ExperimentEvent, ExperimentRequest, ExperimentUpdate};
use riverrook_lab::{EvaluationChoice, EvaluationKind, MAX_DEPTH, TablesSource};
pub use tree::{ToyTreeRequest, TreeRequest};

use crate::api::Failure;

pub fn depth(depth: u32) -> Result<u32, Failure> {
    if !(1..=MAX_DEPTH).contains(&depth) {
        return Err(Failure::bad_request(format!("in the lab, depth must be from 1 to {MAX_DEPTH}")));
    }
    Ok(depth)
}

/// `tables` is the text of a table file, since a request never names a path.
pub fn choice(kind: Option<EvaluationKind>, tables: Option<String>) -> EvaluationChoice {
    EvaluationChoice { kind, tables: tables.map(TablesSource::Text), network: None }
}
