//! Game records of chess and xiangqi: one tree, many file formats.
//!
//! A [`Reader`] streams [`Record`]s out of any supported format, and a [`Writer`] puts them into another. Every move
//! of a record is legal: the reader follows a line up to its first fault, reports that as a [`Warning`], and keeps the
//! rest as [`Unread`] text.
//!
//! ```
//! use riverrook_records::{ReadOptions, read_all};
//! use riverrook_rules::Notation;
//!
//! let games = read_all("1. 炮二平五 马８进７".as_bytes(), ReadOptions::default())?;
//! assert!(games.records[0].to_pgn(Some(Notation::Wxf)).contains("1. C2=5 H8+7"));
//! # Ok::<(), riverrook_records::ReadError>(())
//! ```
//!
//! This crate is internal to Riverrook: its interface may change in any release.
#![forbid(unsafe_code)]

mod branches;
mod ccbridge;
mod dhtmlxq;
mod encoding;
mod html;
mod json;
pub mod limits;
mod loss;
mod notes;
pub mod opening;
mod pgn;
mod ply;
mod reader;
mod record;
mod result;
mod slots;
mod stream;
mod tags;
mod text_formats;
mod unread;
mod warning;
mod writer;
mod xqf;

pub use encoding::{Encoding, tables as encoding_tables};
pub use json::GameJson;
pub use limits::Limit;
pub use loss::Loss;
pub use notes::{Evaluation, Notes};
pub use opening::Opening;
pub use ply::{Ply, Wing};
pub use reader::{Entry, Games, InputFormat, ReadError, ReadOptions, Reader, read_all};
pub use record::{AnyRecord, NodeId, Record};
pub use result::GameResult;
pub use riverrook_rules::Score;
pub use stream::read_text;
pub use tags::Tags;
pub use unread::{Cause, Unread};
pub use warning::{Problem, Warning};
pub use writer::{Format, Writer};
