//! Players, clocks, games and matches.
//!
//! A [`PlayerSpec`] names a player and starts it as a [`Player`]. A [`LiveGame`] asks players for moves, keeps their
//! clocks and knows its [`Ending`]. A [`Tournament`] plays many such games for a [`Table`], and a [`Match`] is the
//! tournament of two.
//!
//! This crate is internal to Riverrook: its interface may change in any release.
#![forbid(unsafe_code)]

mod adjudication;
mod adviser;
mod clock;
mod ending;
mod game;
mod matches;
mod outside;
mod player;
mod record;
mod spec;
mod stats;
mod suggestion;
mod tournament;

pub use adjudication::{Adjudication, DrawRule, WinRule};
pub use adviser::{Adviser, Opinion};
pub use clock::{Clock, TimeControl, TimeControlError};
pub use ending::{Cause, Ending};
pub use game::{LiveGame, Played};
pub use matches::{CauseCounts, Contestant, Fingerprint, Match, MatchSettings, Standing};
pub use outside::{PYTHON_VARIABLE, set_embedding_python};
pub use player::{Failure, Player, Reply, StartError, TextbookPlayer, Thought, Turn};
pub use riverrook_engine::{EngineSpec, RandomOpenings, random_chess960_start};
pub use spec::{AlgorithmSpec, CommandSpec, Effort, PlayerKind, PlayerSpec, Protocol, ScriptSpec, SpecError};
pub use stats::{Elo, Pentanomial, Points, Sprt, SprtError, SprtStatus, Tally, Verdict};
pub use suggestion::suggested_level;
pub use tournament::{
    Entrant, Fault, FinishedGame, Fixture, Meeting, Pairings, Placing, Schedule, Standings, Table, Tournament,
};
