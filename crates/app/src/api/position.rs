use super::{Color, GameKind, Opening, WhiteScore};
use crate::outcome::Outcome;

wire! {
    /// Names a position by a start and the moves since, so that repetitions count.
    #[derive(Default)]
    #[serde(deny_unknown_fields)]
    #[ts(optional_fields)]
    pub struct PositionSpec {
        /// The default is what the FEN shows, or else chess.
        pub game: Option<GameKind>,
        /// The default is the usual start, or a random one with `chess960`.
        pub fen: Option<String>,
        pub chess960: Option<bool>,
        /// In any notation of the game.
        pub moves: Option<Vec<String>>,
    }

    /// All that the rules say about a position.
    pub struct Position {
        pub game: GameKind,
        pub chess960: bool,
        pub start_fen: String,
        /// The moves from `start_fen` to here.
        pub moves: Vec<Ply>,
        pub fen: String,
        pub turn: Color,
        pub check: bool,
        /// Not always empty once there is an outcome: analysis may go on past a repetition.
        pub legal: Vec<LegalMove>,
        pub outcome: Option<Outcome>,
        /// The last named opening on the way here.
        pub opening: Option<Opening>,
    }

    /// A move that was played, and the position after it.
    pub struct Ply {
        /// In coordinates: `e2e4`, `e7e8q`, `h2e2`. A null move is `0000`.
        pub r#move: String,
        #[serde(default)]
        pub text: String,
        #[serde(default)]
        pub fen: String,
        #[serde(default)]
        pub check: bool,
        /// The FEN letter of the piece taken.
        pub captured: Option<String>,
    }

    pub struct LegalMove {
        /// In coordinates. Castling is `e1g1`, or king-takes-rook in Chess960.
        pub r#move: String,
        pub text: String,
        /// The move loses by perpetual check or chase, at once or on the reply.
        pub loses: bool,
    }

    /// One thing that is wrong with a position.
    pub struct Fault {
        pub code: FaultCode,
        /// The same in English.
        pub message: String,
        pub side: Option<Color>,
        /// The FEN letter of the piece, with `too-many` and `misplaced`.
        pub piece: Option<String>,
        /// With `misplaced` and `doubled-pawns`.
        pub square: Option<String>,
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "kebab-case")]
    pub enum FaultCode {
        Syntax,
        MissingKing,
        TooMany,
        TooManyPieces,
        Misplaced,
        DoubledPawns,
        KingsFacing,
        OpponentInCheck,
        TooManyCheckers,
        Castling,
        NeedsChess960,
        NoChess960,
    }

    pub struct Faults {
        /// Empty for a sound position.
        pub faults: Vec<Fault>,
    }

    /// The engine's choice.
    pub struct BestMove {
        /// `null` if there is no legal move.
        pub r#move: Option<String>,
        pub score: WhiteScore,
        pub depth: u32,
        pub nodes: u64,
    }
}
