//! Chess and xiangqi behind one trait, with an engine, textbook search, game records and review.
//!
//! [`Chess`] and [`Xiangqi`] are valid positions. Both implement [`Game`], so code is written once and compiled for
//! each. [`Notate`] reads and writes their moves, and a [`History`] adds the moves played, which the [`Outcome`]
//! depends on.
//!
//! ```
//! use riverrook::{Chess, Game, History, Notate, Notation, Xiangqi};
//!
//! fn play<G: Game>(moves: &[&str]) -> Result<History<G>, Box<dyn std::error::Error>> {
//!     let mut game = History::new(G::start());
//!     for text in moves {
//!         game.push(game.position().read_move(text)?)?;
//!     }
//!     Ok(game)
//! }
//!
//! let fools_mate = play::<Chess>(&["f3", "e5", "g4", "Qh4"])?;
//! assert_eq!(fools_mate.outcome().map(|outcome| outcome.result()), Some("0-1"));
//!
//! let opening = play::<Xiangqi>(&["C2=5"])?;
//! assert_eq!(opening.start().write_move(opening.moves()[0], Notation::Chinese), "炮二平五");
//! assert_eq!(opening.position().legal_moves().len(), 45);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A FEN or an edited [`Setup`] becomes a position only if it is valid, and otherwise gives all its faults:
//!
//! ```
//! use riverrook::{Fault, Game, Xiangqi};
//!
//! let refusal = Xiangqi::from_fen("4k4/9/9/9/9/9/9/9/9/4K4 w").unwrap_err();
//! assert_eq!(refusal.faults, [Fault::KingsFacing]);
//! ```
//!
//! What this crate exports follows semantic versioning. The `riverrook-*` crates behind it are internal.
#![forbid(unsafe_code)]
#![warn(missing_docs)]

pub use riverrook_rules::svg::Picture;
pub use riverrook_rules::{
    Bitboard, Chess, Color, Fault, Game, GameKind, History, IllegalMove, Move, MoveError, MoveKind, Notate, Notation,
    Outcome, Piece, Placed, PositionError, Reason, Role, Setup, Square, Xiangqi, perft, with_game,
};

/// The engine, at full strength or at one of twenty levels.
///
/// ```
/// use riverrook::engine::{Engine, Level, Limits, Score, Signals};
/// use riverrook::{Chess, Game, History, Notate, Notation};
///
/// let game = History::new(Chess::from_fen("6k1/5ppp/8/8/8/8/8/R3K3 w")?);
/// let limits = Limits { depth: Some(8), ..Limits::default() };
/// // A clone of the signals can stop the search from another thread. The closure hears of each depth.
/// let (mut engine, signals) = (Engine::new(), Signals::default());
/// let analysis = engine.search(&game, &limits, &signals, &mut |_| {});
/// assert_eq!(analysis.lines[0].score, Score::Mate(1));
/// assert_eq!(game.position().write_move(analysis.lines[0].pv[0], Notation::San), "Ra8#");
///
/// // A level below the top needs no limit.
/// engine.set_level(Level::new(3)?);
/// assert!(engine.search(&game, &Limits::default(), &signals, &mut |_| {}).best().is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub mod engine {
    pub use riverrook_engine::{
        Analysis, Bound, Clock, Engine, EngineGame, Level, Limits, Line, MAX_DEPTH, Network, NetworkError, NoSuchLevel,
        OutOfMemory, Score, Signals, Wdl, WhiteScore,
    };
}

/// The textbook algorithms, from minimax to quiescence search, with a built-in evaluation or your own.
///
/// ```
/// use riverrook::engine::Signals;
/// use riverrook::lab::{Algorithm, Evaluation, EvaluationKind, Search};
/// use riverrook::{Chess, Game};
///
/// let tables = Evaluation::new(EvaluationKind::Tables);
/// let leaves = |algorithm| {
///     let report = Search::new(algorithm, 3).run(&Chess::start(), &tables, &Signals::default(), &mut |_| {});
///     report.map(|report| report.counts.leaves)
/// };
/// assert_eq!((leaves(Algorithm::Minimax)?, leaves(Algorithm::AlphaBeta)?), (8902, 1364));
/// # Ok::<(), riverrook::lab::EvaluationError>(())
/// ```
pub mod lab {
    pub use riverrook_lab::{
        Algorithm, Counts, Evaluation, EvaluationError, EvaluationKind, Report, Search, Tables, TablesError,
    };
}

/// Games with their variations and notes, from and to PGN, XQF, DhtmlXQ and lists of moves.
///
/// A [`Reader`](records::Reader) detects the format, the encoding, the game and the notation. It reads each game up to
/// its first fault, reports that as a [`Warning`](records::Warning), and keeps the rest as [`Unread`](records::Unread).
///
/// ```
/// use riverrook::Notation;
/// use riverrook::records::{Format, ReadOptions, Reader, Writer};
///
/// let mut writer = Writer::new(Vec::new(), Format::Pgn, Some(Notation::Wxf));
/// for entry in Reader::new("1. 炮二平五 马８进７".as_bytes(), ReadOptions::default()) {
///     if let Some(record) = entry?.record {
///         writer.write(&record)?;
///     }
/// }
/// assert!(String::from_utf8(writer.finish()?)?.contains("1. C2=5 H8+7"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub mod records {
    pub use riverrook_records::{
        AnyRecord, Cause, Encoding, Entry, Evaluation, Format, GameResult, InputFormat, Limit, Loss, NodeId, Notes,
        Opening, Problem, ReadError, ReadOptions, Reader, Record, Score, Tags, Unread, Warning, Writer, with_record,
    };
    pub use riverrook_rules::notation::Language as PieceLetters;
}

/// Game review: how accurate each side was, and why its mistakes were mistakes.
///
/// ```
/// use riverrook::records::Record;
/// use riverrook::review::{Effort, Judgement, Language, Settings, review};
/// use riverrook::{Chess, History, Notate};
///
/// let mut game = History::<Chess>::default();
/// for text in ["f3", "e5", "g4", "Qh4"] {
///     game.push(game.position().read_move(text)?)?;
/// }
/// let settings = Settings { effort: Effort::Nodes(5000), ..Settings::default() };
/// let report = review(&Record::from_history(&game)?.into(), &settings).report(Language::En, None);
/// assert_eq!(report.moves[2].judgement, Some(Judgement::Blunder));
/// assert_eq!(report.moves[2].motifs, ["allows-mate"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub mod review {
    pub use riverrook_coach::{
        Accuracy, Effort, Html, Judgement, Language, Mark, Ply, Report, Review, ReviewedMove, Settings, Wing, review,
        text,
    };
}
