//! Textbook game search and evaluation.
//!
//! This crate is internal to Riverrook: its interface may change in any release.
