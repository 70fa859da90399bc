//! Riverrook's search and networks.
//!
//! This crate is internal to Riverrook: its interface may change in any release.
