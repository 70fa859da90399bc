use super::{ExperimentRequest, ExperimentUpdate, Failure, Notation, PositionSpec, WhiteScore};
use crate::game::GameState;
use crate::matches::{MatchRequest, MatchUpdate};

wire! {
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
        Analyse {
            /// Any number. It comes back in each answer, to tell them from those of an earlier search.
            id: u32,
            position: PositionSpec,
            #[serde(default)]
            #[ts(optional)]
            notation: Option<Notation>,
            /// 1 to 5; the default is 1.
            #[serde(default)]
            #[ts(optional)]
            lines: Option<u32>,
            #[serde(default)]
            #[ts(optional)]
            depth: Option<u32>,
            #[serde(default)]
            #[ts(optional)]
            movetime: Option<u64>,
        },
        /// Asks for `experiment` messages: the lab's depth experiment, row by row.
        Experiment(ExperimentRequest),
        /// Asks for `match` messages: the score of a match, game by game.
        Match(MatchRequest),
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
        Error(Failure),
        /// Sent every ten seconds, so that silence means a lost connection.
        Heartbeat,
    }

    pub struct Analysis {
        /// The `id` of the request.
        pub id: u32,
        pub depth: u32,
        pub nodes: u64,
        pub seconds: f64,
        /// The best first.
        pub lines: Vec<AnalysisLine>,
        /// This is the search's last message.
        pub done: bool,
    }

    pub struct AnalysisLine {
        pub score: WhiteScore,
        /// In coordinates.
        pub pv: Vec<String>,
        /// The same moves in the chosen notation.
        pub text: Vec<String>,
    }
}
