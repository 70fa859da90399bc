//! Players, clocks, games and matches.
//!
//! This crate is internal to Riverrook: its interface may change in any release.

#![forbid(unsafe_code)]

mod clock;
mod spec;
mod stats;

pub use clock::{Clock, TimeControl, TimeControlError};
pub use spec::{CommandSpec, Effort, EngineSpec, PlayerKind, PlayerSpec, Protocol, SpecError};
pub use stats::{Elo, Pentanomial, Points, Sprt, SprtError, SprtStatus, Tally, Verdict};
