//! What the engine sees in a position before it searches: the network's inputs, exchanges, and a few known endings.
//! It needs neither an operating system nor a heap, so a GPU runs the same code.
//!
//! This crate is internal to Riverrook: its interface may change in any release.
#![no_std]
#![forbid(unsafe_code)]

pub mod bare_king;
pub mod exchange;
mod game;
mod inputs;
mod marks;
mod tally;
mod threats;
pub mod units;
mod value;

pub use game::Knowledge;
pub use inputs::{Inputs, View};
pub use marks::{Mark, Marks, PLANES, Placement};
pub use tally::{Slot, Tally};
pub use threats::Threats;
pub use value::{MAX_PLY, Value};
