//! Riverrook's HTTP server and page.
//!
//! This crate is internal to Riverrook: its interface may change in any release.
