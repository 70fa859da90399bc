//! The one way in which Riverrook writes a file that a user names.
//!
//! An existing file is replaced only by a complete result of the same [`Kind`], in one step. A result that is partial,
//! or whose file another program has changed meanwhile, is kept under another name.
//!
//! ```
//! use riverrook_files::{Kind, write};
//!
//! let folder = tempfile::tempdir()?;
//! let path = folder.path().join("game.pgn");
//! write(&path, Kind::Pgn, b"[Event \"?\"]\n\n1. e4 *\n")?;
//! assert!(write(&path, Kind::Svg, b"<svg/>").is_err());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! This crate is internal to Riverrook: its interface may change in any release.
#![forbid(unsafe_code)]

mod append;
mod error;
mod kind;
mod output;
mod paths;

pub use append::PgnLog;
pub use error::Error;
pub use kind::Kind;
pub use output::{Output, Reservation, write};
pub use paths::{is_occupied, is_same_file, is_standard_input, vacant_name};
