//! Each of Riverrook's use cases, once. A front end parses a request, calls this crate and prints the answer.
//!
//! Everything here is synchronous, and knows no network, command line or Python. Long work takes a stop signal and reports
//! its progress.
//!
//! This crate is internal to Riverrook: its interface may change in any release.
#![forbid(unsafe_code)]

/// Declares types that cross the wire, so that each has a JSON form, a TypeScript type and an OpenAPI schema.
macro_rules! wire {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize, ts_rs::TS, utoipa::ToSchema)]
        $item
    )*};
}

pub mod analysis;
pub mod api;
pub mod conversation;
pub mod engines;
mod failure;
pub mod followers;
pub mod game;
pub mod job;
pub mod lab;
pub mod levels;
pub mod library;
mod limits;
pub mod matches;
mod operations;
pub mod outcome;
pub mod player;
pub mod position;
pub mod practice;
pub mod records;
pub mod report;
pub mod review;
pub mod routes;
pub mod solve;
mod task;
pub mod tournament;
pub mod training;

use std::time::Duration;

use engines::Registry;
use followers::Followers;
pub use limits::{GameLimits, Limits, TournamentLimits};
use riverrook_library::Library;
pub use task::{Desk, Step, Task};

/// What the use cases on stored games share.
#[derive(Debug)]
pub struct App {
    pub limits: Limits,
    pub library: Library,
    pub engines: Registry,
    pub followers: Followers,
}

impl App {
    pub fn new(limits: Limits, library: Library, engines: Registry) -> Self {
        Self { limits, library, engines, followers: Followers::default() }
    }
}

/// `1 game`, `2 games`.
pub fn counted(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A time as requests and answers give it.
pub fn millis(time: Duration) -> u64 {
    time.as_millis() as u64
}
