//! Each of Riverrook's use cases, once. A front end parses a request, calls this crate and prints the answer.
//!
//! Everything here is synchronous, and knows no HTTP, command line or Python. Long work takes a stop signal and reports
//! its progress.
//!
//! This crate is internal to Riverrook: its interface may change in any release.
#![forbid(unsafe_code)]

pub mod api;
pub mod engines;
mod failure;
pub mod game;
pub mod lab;
pub mod library;
mod limits;
pub mod position;
pub mod practice;
pub mod records;
pub mod review;
pub mod tables;

use std::time::Duration;

use engines::Registry;
pub use limits::{GameLimits, Limits};
use riverrook_library::Library;
use tables::Tables;

/// What the use cases on stored games share.
#[derive(Debug)]
pub struct App {
    pub limits: Limits,
    pub library: Library,
    pub engines: Registry,
    pub tables: Tables,
}

impl App {
    pub fn new(limits: Limits, library: Library, engines: Registry) -> Self {
        Self { limits, library, engines, tables: Tables::default() }
    }
}

/// A time as requests and answers give it.
pub fn millis(time: Duration) -> u64 {
    time.as_millis() as u64
}
