use super::{Color, GameKind, Ply, PositionSpec, Unread, WhiteScore};

wire! {
    /// The language of the coach's sentences. The default is `en`.
    #[derive(Copy, Eq)]
    #[serde(rename_all = "lowercase")]
    pub enum Language {
        En,
        Pl,
        Vi,
        Th,
        Zh,
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "lowercase")]
    pub enum Judgement {
        Inaccuracy,
        Mistake,
        Blunder,
    }

    /// A game's review, as far as it has got.
    pub struct Review {
        /// The game's.
        #[serde(default)]
        pub id: i64,
        pub game: GameKind,
        pub chess960: bool,
        pub start_fen: String,
        /// The length of the game. `moves` is shorter until the review is `done`.
        pub plies: u32,
        pub done: bool,
        /// White's winning chances before the first move, from 0 to 100.
        pub start_chances: Option<f64>,
        pub accuracy: Accuracy,
        pub moves: Vec<ReviewedMove>,
        /// What could not be read of the game's text, and so was not reviewed.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        pub unread: Option<Vec<Unread>>,
    }

    /// From 0 to 100. A side that has made no move has none.
    #[derive(Copy)]
    pub struct Accuracy {
        pub white: Option<f64>,
        pub black: Option<f64>,
    }

    pub struct ReviewedMove {
        pub r#move: String,
        pub text: String,
        pub number: u32,
        pub side: Color,
        /// After the move, on the scale that the formulas expect.
        pub score: WhiteScore,
        /// White's winning chances after the move, from 0 to 100.
        pub chances: f64,
        /// `null` for a null move.
        pub accuracy: Option<f64>,
        pub best: Option<String>,
        pub best_text: Option<String>,
        /// The fields after this one are filled in only for a move that has a judgement.
        pub judgement: Option<Judgement>,
        pub motifs: Vec<String>,
        /// It names the best move.
        pub explanation: Option<String>,
        /// The facts that the explanation puts into words.
        #[ts(type = "unknown[]")]
        pub claims: Vec<serde_json::Value>,
        /// To draw on the position after the move.
        pub marks: Vec<Mark>,
        /// Best play after the move.
        pub refutation: Vec<Ply>,
        /// Best play instead of the move.
        pub best_line: Vec<Ply>,
    }

    /// An arrow, or without `to` a ring.
    pub struct Mark {
        pub from: String,
        pub to: Option<String>,
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "lowercase")]
    pub enum ReviewFormat {
        Pgn,
        Html,
    }

    #[serde(deny_unknown_fields)]
    pub struct JudgeRequest {
        pub position: PositionSpec,
        pub r#move: String,
    }

    /// What the coach thinks of one move. It never gives the best one away.
    pub struct Verdict {
        pub r#move: String,
        pub text: String,
        /// The move is as good as the best.
        pub good: bool,
        pub judgement: Option<Judgement>,
        /// After the move.
        pub score: WhiteScore,
        pub explanation: Option<String>,
        pub motifs: Vec<String>,
        /// To draw on the position after the move.
        pub marks: Vec<Mark>,
        pub refutation: Vec<Ply>,
    }

    /// Help in three steps: the idea, the piece, the move.
    pub struct Hint {
        /// A sentence.
        pub idea: String,
        /// A sentence that names the piece on `square`.
        pub piece: String,
        pub square: String,
        pub r#move: String,
        pub text: String,
        pub line: Vec<Ply>,
    }

    /// A mistake with one clear answer, from a reviewed game.
    pub struct Puzzle {
        pub id: i64,
        pub game_id: i64,
        /// The mistake's index in the game's moves.
        pub ply: u32,
        /// Its moves are the game's last few, and at least one if there was any.
        pub position: PositionSpec,
        pub game: GameKind,
        pub fen: String,
        pub side: Color,
        /// The mistake's text.
        pub played: String,
        pub judgement: Judgement,
        pub white: String,
        pub black: String,
        pub attempts: u32,
        pub solved: bool,
    }

    pub struct PuzzleList {
        /// The unsolved first, and among them the one that has gone longest untried.
        pub puzzles: Vec<Puzzle>,
        pub unsolved: u32,
        pub solved: u32,
    }

    #[serde(deny_unknown_fields)]
    pub struct Attempt {
        /// `null` gives up.
        pub r#move: Option<String>,
        /// After a hint or a wrong try even the right move leaves the puzzle unsolved, so that it comes back.
        #[serde(default)]
        #[ts(optional)]
        pub helped: Option<bool>,
    }

    pub struct AttemptResult {
        /// `null` if there was no move.
        pub verdict: Option<Verdict>,
        pub puzzle: Puzzle,
    }
}
