//! Textbook game search and evaluation.
//!
//! To see how the algorithms work, read `algorithms/` in the order of [`Algorithm::ALL`]. A [`Search`] runs one of them
//! with an [`Evaluation`], and can record its [`Tree`]. An [`Experiment`] runs several over a range of depths.
//!
//! This crate is internal to Riverrook: its interface may change in any release.
#![forbid(unsafe_code)]

mod algorithms;
mod choice;
mod evaluation;
mod experiment;
mod glance;
mod position;
mod run;
mod search;
pub mod svg;
mod tables;
mod toy;
mod tree;
mod value;
mod walk;

pub use algorithms::Algorithm;
pub use choice::{ChoiceError, EvaluationChoice, TablesSource};
pub use evaluation::{Evaluation, EvaluationError, EvaluationKind};
pub use experiment::{BestCase, Event, Experiment, Plan, Results};
pub use run::{Method, Run, csv};
pub use search::{MAX_DEPTH, Report, Search};
pub use tables::{Tables, TablesError};
pub use toy::ToyTree;
pub use tree::{Bound, MAX_TREE_NODES, MoveLabel, Reason, Step, Tree, TreeNode};
pub use walk::Counts;
