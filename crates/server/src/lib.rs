//! Riverrook's HTTP server and page.
//!
//! The library is the only record of a game. Each request reads its game, changes it and writes it back if nobody else
//! has meanwhile, so a restart, a second tab and a second process all need nothing special.
//!
//! This crate is internal to Riverrook: its interface may change in any release. What is promised is the HTTP API.

mod allocator;
mod http;
mod limits;
mod page;
mod reply;
mod routes;
mod search;
mod server;
mod service;
mod shares;
mod socket;
mod visitor;

pub use ipnet::IpNet;
pub use limits::DEFAULT_STORAGE_MIB;
pub use page::{MISSING_PAGE, has_page};
pub use server::{Config, PublicConfig, Server, StartError};
use service::Service;
