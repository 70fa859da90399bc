use super::{GameKind, GameResult, Ply, WhiteScore};

wire! {
    /// A game with its variations and comments.
    pub struct GameRecord {
        pub game: GameKind,
        pub chess960: bool,
        pub start_fen: String,
        /// Name and value, in the file's order.
        pub tags: Vec<(String, String)>,
        pub result: GameResult,
        /// The comment on the start position.
        pub comment: Option<String>,
        /// A parent comes before its children. Among siblings the first is the main line.
        pub nodes: Vec<RecordNode>,
        /// Derived from the comments, which keep it as `[%unread …]`, and so ignored in a record sent to the server.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        pub unread: Option<Vec<Unread>>,
    }

    /// A part of a game's text that could not be read as moves.
    pub struct Unread {
        pub cause: UnreadCause,
        /// Whether the fault is in a variation. Otherwise it cuts the game short.
        pub variation: bool,
        /// The move at which reading stopped: `12.` for White's and `12...` for Black's.
        pub number: String,
        /// The faulty move. It is empty if the cause is not a move.
        pub word: String,
        /// As the file had it, from the fault to the end of its line of play.
        pub text: String,
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "lowercase")]
    pub enum UnreadCause {
        Illegal,
        Ambiguous,
        Unreadable,
        Misnumbered,
        Misplaced,
        Truncated,
    }

    /// One move of a record. The server ignores `text`, `fen`, `check` and `captured` in a record sent to it.
    pub struct RecordNode {
        /// An index into `nodes`, or `null` for a move from the start position.
        pub parent: Option<u32>,
        #[serde(flatten)]
        pub ply: Ply,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        pub comment: Option<String>,
        /// A comment that stands before the move.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        pub preface: Option<String>,
        /// Numeric annotation glyphs: 1 is `!`, 2 is `?`.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        pub glyphs: Option<Vec<u8>>,
        /// The mover's remaining time, in milliseconds.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        pub clock: Option<u64>,
        /// The time that the move took, in milliseconds.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        pub spent: Option<u64>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        pub score: Option<WhiteScore>,
        /// The depth of the search behind `score`.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        pub depth: Option<u32>,
    }

    /// One game of a file.
    pub struct ReadRecord {
        pub record: GameRecord,
        /// How many games the file holds.
        pub count: u64,
        /// The faults of this game.
        pub warnings: Vec<String>,
        /// The first hundred faults of the file's parts that gave no game.
        pub refused: Vec<String>,
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "lowercase")]
    pub enum RecordFormat {
        Pgn,
        Xqf,
        Dhtmlxq,
    }

    pub struct ImportReport {
        pub imported: u64,
        /// Games that the library already held.
        pub duplicates: u64,
        /// The id of the file's first game.
        pub first: Option<i64>,
        /// The first hundred faults of the file.
        pub warnings: Vec<String>,
        pub warning_count: u64,
    }
}
