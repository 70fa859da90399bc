//! The UCI and UCCI engine protocols.
//!
//! This crate is internal to Riverrook: its interface may change in any release.
