//! Riverrook's HTTP server and page.
//!
//! The library is the only record of a game. Each request reads its game, changes it and writes it back if nobody else
//! has meanwhile, so a restart, a second tab and a second process all need nothing special.
//!
//! This crate is internal to Riverrook: its interface may change in any release. What is promised is the HTTP API.

mod allocator;
pub mod api;
mod app;
mod coach;
mod engines;
mod failure;
mod game;
mod http;
mod lab;
mod limits;
mod page;
mod position;
mod routes;
mod search;
mod server;
mod shares;
mod socket;
mod tables;
mod tree;
mod visitor;

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use app::App;
pub use ipnet::IpNet;
pub use limits::DEFAULT_STORAGE_MIB;
pub use page::{MISSING_PAGE, has_page};
pub use server::{Config, PublicConfig, Server, StartError};

/// No lock here is held across a step that could leave its data half changed, so one failed request spoils no others.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn millis(time: Duration) -> u64 {
    time.as_millis() as u64
}
