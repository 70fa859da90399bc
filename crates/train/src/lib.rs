//! Self-play data and the network trainer.
//!
//! [`generate`] appends self-play games to a [data file](data); [`fit`] trains a network on such files.
//!
//! This crate is internal to Riverrook: its interface may change in any release.
#![forbid(unsafe_code)]

pub mod data;
mod error;
pub mod fit;
pub mod generate;

pub use error::Error;
