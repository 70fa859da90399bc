//! The rules of chess and xiangqi behind one trait.
//!
//! This crate is internal to Riverrook: its interface may change in any release.
