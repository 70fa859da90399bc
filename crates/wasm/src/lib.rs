//! Riverrook in a browser: the static site's stand-in for the server. `web/src/api/site` runs it.
//!
//! Each worker has an instance of its own. One answers quick requests and holds the sockets, one reads and writes
//! records, and each running search has one. They share only the library, which each borrows
//! for a step at a time.
//!
//! This crate is internal to Riverrook, and empty on any other target.
#![cfg(target_family = "wasm")]

mod backup;
mod encodings;
mod page;
mod requests;
mod searches;
mod socket;
mod storage;

use std::cell::RefCell;

use riverrook_app::followers::Followers;
use riverrook_app::{App, Limits, TournamentLimits};
use riverrook_library::{Library, Owner};

const HOME: &Owner = &Owner::home();

thread_local! {
    static APP: RefCell<App> = RefCell::new(App {
        // A phone ends a page that takes much more memory.
        limits: Limits { tournament: TournamentLimits { hash_mib: 128, ..Limits::default().tournament }, ..Limits::default() },
        library: Library::absent(),
        engines: Default::default(),
        followers: Followers::relaying_to(storage::note_change),
    });
}
