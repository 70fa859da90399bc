//! Game records of chess and xiangqi: one tree, many file formats.
//!
//! This crate is internal to Riverrook: its interface may change in any release.
