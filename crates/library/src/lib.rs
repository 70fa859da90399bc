//! Saved games in SQLite.
//!
//! This crate is internal to Riverrook: its interface may change in any release.
