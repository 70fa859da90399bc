use super::{Algorithm, Color, EvaluationName, Position, PositionSpec, Unread, WhiteScore};

wire! {
    /// Who plays a side. With no limit and no clock, an engine thinks for a second.
    #[serde(tag = "type", rename_all = "kebab-case", deny_unknown_fields)]
    pub enum Player {
        Human {
            #[serde(default, skip_serializing_if = "Option::is_none")]
            #[ts(optional)]
            name: Option<String>,
        },
        Engine {
            /// One of the server's `engines`. The default is Riverrook.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            #[ts(optional)]
            engine: Option<String>,
            /// From 1 to 20, for Riverrook alone. The default is full strength.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            #[ts(optional)]
            level: Option<i64>,
            #[serde(default, skip_serializing_if = "Option::is_none")]
            #[ts(optional)]
            depth: Option<u32>,
            /// Milliseconds a move.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            #[ts(optional)]
            movetime: Option<u64>,
        },
        /// A textbook algorithm. Those before `iterative` search 3 plies unless told otherwise.
        Algorithm {
            algorithm: Algorithm,
            /// The default is `tables`.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            #[ts(optional)]
            eval: Option<EvaluationName>,
            #[serde(default, skip_serializing_if = "Option::is_none")]
            #[ts(optional)]
            depth: Option<u32>,
            /// Milliseconds a move.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            #[ts(optional)]
            movetime: Option<u64>,
            /// The text of a table file.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            #[ts(optional)]
            tables: Option<String>,
        },
    }

    /// The levels in one game.
    pub struct Levels {
        pub levels: Vec<RatedLevel>,
        /// The level for someone of whom nothing is known.
        pub default: u8,
        /// The level to play next, by the latest results against levels.
        pub suggested: u8,
    }

    pub struct RatedLevel {
        pub level: u8,
        /// On the scale of engine lists in chess. In xiangqi only the differences mean anything.
        pub rating: u16,
    }

    /// In milliseconds.
    #[derive(Copy, Eq)]
    #[serde(deny_unknown_fields)]
    pub struct TimeControl {
        pub initial: u64,
        pub increment: u64,
    }

    #[serde(deny_unknown_fields)]
    #[ts(optional_fields)]
    pub struct NewGame {
        /// Its `moves` become the game's first moves.
        pub position: Option<PositionSpec>,
        pub white: Player,
        pub black: Player,
        pub time_control: Option<TimeControl>,
    }

    /// A game in the library, played here or imported.
    pub struct GameState {
        pub id: i64,
        /// Grows with every change. A request that names an older one is refused as `stale`.
        pub revision: u64,
        pub white: Seat,
        pub black: Seat,
        pub time_control: Option<TimeControl>,
        /// Whose time is running. Time runs from the first move on, while a socket follows the game.
        /// An engine is charged only for its search, from `go` to its move.
        pub running: Option<Color>,
        /// Its `outcome` includes resignation, agreement and time, and its `legal` is empty once the game is over.
        pub position: Position,
        /// One for each of `position.moves`.
        pub reports: Vec<MoveReport>,
        /// What could not be read of an imported game's text.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        pub unread: Option<Vec<Unread>>,
    }

    /// One side of a game. Times are in milliseconds, as of the moment of sending.
    pub struct Seat {
        /// Empty for a person who gave no name.
        pub name: String,
        /// `null` in an imported game, which takes no actions: start a new game from its moves.
        pub player: Option<Player>,
        /// Thinking time in all.
        pub spent: u64,
        /// `null` without a time control.
        pub remaining: Option<u64>,
    }

    /// How a move came about.
    #[derive(Copy, Default)]
    pub struct MoveReport {
        /// Thinking time, in milliseconds.
        pub spent: u64,
        /// What the engine that played it thought.
        pub score: Option<WhiteScore>,
        pub depth: Option<u32>,
    }

    /// Something a person does in a game.
    #[serde(tag = "type", rename_all = "kebab-case", deny_unknown_fields)]
    pub enum Action {
        /// `move` is in any notation of the game.
        Move { r#move: String },
        /// Goes back to the last position with a person to move, reopening a finished game.
        TakeBack {},
        Resign { side: Color },
        /// Two people at one board agree at once. An engine may answer `draw-declined`.
        OfferDraw {},
    }

    #[serde(deny_unknown_fields)]
    pub struct ActionRequest {
        /// The revision that the sender was looking at.
        pub revision: u64,
        pub action: Action,
    }
}
