//! Self-play data and the network trainer.
//!
//! This crate is internal to Riverrook: its interface may change in any release.
