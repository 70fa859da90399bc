//! The rules of chess and xiangqi behind one trait.
//!
//! [`Chess`] and [`Xiangqi`] are positions, and both implement [`Game`]. Text is parsed into a [`Setup`], validation
//! makes that a position, and a position is trusted from then on. A [`History`] adds what depends on the moves
//! played: repetition, and with it the [`Outcome`].
//!
//! This crate is internal to Riverrook: its interface may change in any release.
#![forbid(unsafe_code)]
// A GPU has no operating system, and draws no diagrams.
#![cfg_attr(target_arch = "nvptx64", no_std)]

extern crate alloc;

mod bitboard;
pub mod chess;
#[cfg(not(target_arch = "nvptx64"))]
pub mod diagram;
mod fault;
mod fen;
mod game;
mod geometry;
mod history;
mod moves;
pub mod names;
pub mod notation;
mod outcome;
mod perft;
mod piece;
mod score;
mod setup;
mod square;
#[cfg(not(target_arch = "nvptx64"))]
pub mod svg;
pub mod xiangqi;
pub mod zobrist;

pub use bitboard::Bitboard;
pub use chess::Chess;
pub use fault::{Fault, FaultCode, FaultReport, PositionError};
pub use fen::{FenError, read_fen};
pub use game::{Game, GameKind};
pub use history::History;
pub use moves::{Effect, IllegalMove, Move, MoveKind, Placed};
pub use notation::{MoveError, Notate, Notation};
pub use outcome::{Outcome, Reason};
pub use perft::{count_replies, perft, perft_with};
pub use piece::{Color, Piece, Role};
pub use score::{Score, WhiteScore};
pub use setup::Setup;
pub use square::Square;
pub use xiangqi::Xiangqi;
