//! The messages of a socket, and what a server says of itself.
//!
//! A released shape only grows: fields and variants are added, never renamed or removed.

use riverrook_rules::Notation;

use crate::analysis::{Analysis, AnalysisRequest};
use crate::engines::AdviserInfo;
pub use crate::failure::{ErrorCode, Failure};
use crate::game::GameState;
use crate::lab::{ExperimentRequest, ExperimentUpdate};
use crate::matches::{MatchRequest, MatchUpdate, TournamentRequest, TournamentUpdate};
pub use crate::position::{LegalMove, Position, PositionSpec};

wire! {
    /// What this server offers.
    pub struct ServerInfo {
        pub version: String,
        /// Whether this is a shared server, on which each browser sees only its own games.
        pub public: bool,
        /// The outside engines registered at start-up.
        pub engines: Vec<String>,
        /// Those of them that can analyse and review.
        pub advisers: Vec<AdviserInfo>,
        /// The longest search for a move, in milliseconds.
        pub max_movetime: u64,
        /// The largest upload, in bytes.
        pub max_upload: u64,
        /// The most players in a tournament.
        pub max_players: usize,
    }

    /// A message to `/api/socket`. A socket runs one search at a time: each of these messages ends the one before.
    #[serde(tag = "type", rename_all = "kebab-case", deny_unknown_fields)]
    pub enum ClientMessage {
        /// Asks for a `game` message now and at every change. A socket follows one game; `null` follows none.
        Follow {
            id: Option<i64>,
            #[serde(default)]
            #[ts(optional)]
            notation: Option<Notation>,
        },
        /// Lets the engine whose turn it is in the followed game make one move.
        Go { revision: u64 },
        /// Asks for `analysis` messages. Without a limit it runs until it is stopped, or to the server's limit.
        Analyse(AnalysisRequest),
        /// Asks for `experiment` messages: the lab's depth experiment, row by row.
        Experiment(ExperimentRequest),
        /// Asks for `match` messages: the score of a match, game by game.
        Match(MatchRequest),
        /// Asks for `tournament` messages: the standings of a tournament, and its games as they end.
        Tournament(TournamentRequest),
        /// Ends the search. An engine that was thinking about its move makes none.
        Stop {},
    }

    /// A message from `/api/socket`.
    #[serde(tag = "type", rename_all = "kebab-case")]
    pub enum ServerMessage {
        Game(Box<GameState>),
        Analysis(Analysis),
        Experiment(ExperimentUpdate),
        Match(MatchUpdate),
        Tournament(TournamentUpdate),
        Error(Failure),
        /// Sent every ten seconds, so that silence means a lost connection.
        Heartbeat,
    }
}

/// Takes the messages that a search sends before its last.
pub trait Tell: Fn(ServerMessage) + Send + 'static {}

impl<F: Fn(ServerMessage) + Send + 'static> Tell for F {}
