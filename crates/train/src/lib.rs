//! Self-play data and the network trainer.
//!
//! [`generate`] appends self-play games to a [data file](data); [`fit`] trains a network on such files;
//! [`cycle`] does both in turn, and keeps the networks that win a match. [`odds`] measures what their scores mean.
//!
//! This crate is internal to Riverrook: its interface may change in any release.
#![forbid(unsafe_code)]

pub mod cycle;
pub mod data;
mod error;
pub mod fit;
pub mod generate;
mod network_file;
pub mod odds;
mod regression;

pub use error::Error;
