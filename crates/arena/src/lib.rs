//! Players, clocks, games and matches.
//!
//! This crate is internal to Riverrook: its interface may change in any release.
