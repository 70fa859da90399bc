//! Textbook game search and evaluation.
//!
//! This crate is internal to Riverrook: its interface may change in any release.
#![forbid(unsafe_code)]

mod evaluation;
mod tables;

pub use evaluation::{Evaluation, EvaluationKind};
pub use tables::Tables;
