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

/// A position gives its pieces as sets of squares.
///
/// ```
/// use riverrook::{Bitboard, Chess, Game, Role};
///
/// let kings = Chess::start().by_role(Role::King);
/// assert_eq!(Vec::from_iter(kings.squares().map(|square| square.name::<Chess>())), ["e1", "e8"]);
/// ```
pub use riverrook_rules::Bitboard;
/// A game that is chosen at run time becomes a type through [`with_game!`].
///
/// ```
/// use riverrook::{Game, GameKind, with_game};
///
/// let game: GameKind = "xiangqi".parse()?;
/// assert_eq!(with_game!(game, G => G::start().count_moves()), 44);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub use riverrook_rules::GameKind;
/// Repetition needs the moves that were played.
///
/// ```
/// use riverrook::{Chess, History, Notate};
///
/// let mut game = History::<Chess>::default();
/// for text in ["Nf3", "Nf6", "Ng1", "Ng8"].repeat(2) {
///     game.push(game.position().read_move(text)?)?;
/// }
/// assert_eq!(game.outcome().map(|outcome| outcome.result()), Some("1/2-1/2"));
/// game.pop();
/// assert!(game.outcome().is_none());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub use riverrook_rules::History;
/// A move is checked when it is played.
///
/// ```
/// use riverrook::{Chess, Game, Move, Square};
///
/// let [e2, e4, e5] = [1, 3, 4].map(|rank| Square::new::<Chess>(4, rank));
/// let mut position = Chess::start();
/// assert!(position.play(Move::new(e2, e5)).is_err());
/// assert!(position.play(Move::new(e2, e4)).is_ok());
/// ```
pub use riverrook_rules::Move;
/// A refusal says what could have been meant.
///
/// ```
/// use riverrook::{Chess, Game, MoveError, Notate};
///
/// let position = Chess::from_fen("4k3/8/8/8/8/8/4K3/R6R w")?;
/// assert!(matches!(position.read_move("Rd1"), Err(MoveError::Ambiguous { candidates, .. }) if candidates.len() == 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub use riverrook_rules::MoveError;
/// Only some of the legal moves can be asked for.
///
/// ```
/// use riverrook::{Game, MoveKind, Xiangqi};
///
/// let mut captures = 0;
/// Xiangqi::start().for_each_move(MoveKind::Noisy, |_| captures += 1);
/// assert_eq!(captures, 2);
/// ```
pub use riverrook_rules::MoveKind;
/// Each game has its own notations.
///
/// ```
/// use riverrook::{Game, GameKind, Notate, Notation, Xiangqi};
///
/// let position = Xiangqi::start();
/// assert_eq!(position.write_move(position.read_move("h2e2")?, Notation::Wxf), "C2=5");
/// assert!(!Notation::Wxf.suits(GameKind::Chess));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub use riverrook_rules::Notation;
/// An outcome names the winner and the reason.
///
/// ```
/// use riverrook::{Chess, Game, History, Outcome, Reason};
///
/// let game = History::new(Chess::from_fen("7k/5Q2/6K1/8/8/8/8/8 b")?);
/// assert_eq!(game.outcome(), Some(Outcome::draw(Reason::Stalemate)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub use riverrook_rules::Outcome;
/// A piece is a role of a colour.
///
/// ```
/// use riverrook::{Color, Role};
///
/// let piece = Role::Cannon.of(Color::Black);
/// assert_eq!((piece.role(), !piece.color(), piece.letter()), (Role::Cannon, Color::White, 'c'));
/// ```
pub use riverrook_rules::Piece;
/// Edit a setup to make a position of your own.
///
/// ```
/// use riverrook::{Chess, Game, Square};
///
/// let mut queen_odds = Chess::start().to_setup();
/// queen_odds.board[Square::new::<Chess>(3, 0).index()] = None;
/// assert_eq!(Chess::from_setup(&queen_odds)?.pieces().count(), 31);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub use riverrook_rules::Setup;
/// Squares are numbered by the game, so their names need it.
///
/// ```
/// use riverrook::{Chess, Square, Xiangqi};
///
/// assert_eq!(Square::new::<Chess>(4, 3).name::<Chess>(), "e4");
/// assert_eq!(Square::parse::<Xiangqi>("i9").map(Square::index), Some(89));
/// ```
pub use riverrook_rules::Square;
/// The usual test of a move generator.
///
/// ```
/// use riverrook::{Chess, Game, perft};
///
/// assert_eq!(perft(&Chess::start(), 3), 8902);
/// ```
pub use riverrook_rules::perft;
/// A picture needs no font for its pieces.
///
/// ```
/// use riverrook::{Game, Picture, Xiangqi};
///
/// let svg = Picture { flipped: true, ..Picture::default() }.draw(&Xiangqi::start());
/// assert!(svg.starts_with("<svg"));
/// ```
pub use riverrook_rules::svg::Picture;
pub use riverrook_rules::{
    Chess, Color, Fault, Game, IllegalMove, Notate, Placed, PositionError, Reason, Role, Xiangqi, with_game,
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
    /// Levels are numbered from 1 to 20.
    ///
    /// ```
    /// use riverrook::engine::Level;
    ///
    /// assert_eq!(Level::new(20)?, Level::TOP);
    /// assert!(Level::new(21).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub use riverrook_engine::Level;
    /// Limits also choose how many lines a search gives.
    ///
    /// ```
    /// use riverrook::engine::{Engine, Limits, Signals};
    /// use riverrook::{History, Xiangqi};
    ///
    /// let limits = Limits { depth: Some(4), lines: 3, ..Limits::default() };
    /// let analysis = Engine::<Xiangqi>::new().search(&History::default(), &limits, &Signals::default(), &mut |_| {});
    /// assert_eq!((analysis.depth, analysis.lines.len()), (4, 3));
    /// ```
    pub use riverrook_engine::Limits;
    /// A network can be read from a file, or from its bytes.
    ///
    /// ```
    /// use riverrook::Chess;
    /// use riverrook::engine::{Engine, EngineGame, Network};
    ///
    /// let network = Network::<Chess>::from_bytes(&Chess::built_in_network().to_bytes())?;
    /// Engine::new().set_network(network.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub use riverrook_engine::Network;
    /// People expect a score from White's side.
    ///
    /// ```
    /// use riverrook::Color;
    /// use riverrook::engine::Score;
    ///
    /// assert_eq!(Score::Cp(35).for_white(Color::Black).to_string(), "-0.35");
    /// ```
    pub use riverrook_engine::Score;
    /// A search without limits runs until it is stopped.
    ///
    /// ```
    /// use riverrook::engine::{Engine, Limits, Signals};
    /// use riverrook::{Chess, History};
    ///
    /// let signals = Signals::default();
    /// let analysis = Engine::<Chess>::new().search(&History::default(), &Limits::default(), &signals, &mut |so_far| {
    ///     if so_far.depth >= 3 {
    ///         signals.stop();
    ///     }
    /// });
    /// assert!(analysis.best().is_some());
    /// ```
    pub use riverrook_engine::Signals;
    pub use riverrook_engine::{
        Analysis, Bound, Clock, Engine, EngineGame, Line, MAX_DEPTH, NetworkError, NoSuchLevel, OutOfMemory, Wdl,
        WhiteScore,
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
    /// Any function of a position can be an evaluation.
    ///
    /// ```
    /// use riverrook::lab::Evaluation;
    /// use riverrook::{Chess, Game};
    ///
    /// let mobility = Evaluation::custom("mobility", |position: &Chess| Ok(position.count_moves() as i32));
    /// assert_eq!(mobility.score(&Chess::start()).ok(), Some(20));
    /// ```
    pub use riverrook_lab::Evaluation;
    /// The tables say what a piece is worth, and where.
    ///
    /// ```
    /// use riverrook::lab::Tables;
    /// use riverrook::{Chess, Role};
    ///
    /// let tables = Tables::<Chess>::textbook();
    /// assert!(tables.value(Role::Rook) > tables.value(Role::Knight));
    /// ```
    pub use riverrook_lab::Tables;
    pub use riverrook_lab::{Algorithm, Counts, EvaluationError, EvaluationKind, Report, Search, TablesError};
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
    /// A game with a fault is kept up to it.
    ///
    /// ```
    /// use riverrook::records::{ReadOptions, Reader};
    ///
    /// let entry = Reader::new("1. e4 e5 2. Ke3 Nc6".as_bytes(), ReadOptions::default()).next().ok_or("no game")??;
    /// assert_eq!(entry.record.map(|record| record.move_count()), Some(2));
    /// assert!(!entry.warnings.is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub use riverrook_records::Reader;
    /// A record is built move by move, and a second move from a node starts a variation.
    ///
    /// ```
    /// use riverrook::records::{NodeId, Record};
    /// use riverrook::{Chess, Color, Game, Notate, Notation};
    ///
    /// let mut record = Record::new(Chess::start());
    /// record.set_player(Color::White, "Me");
    /// let main = record.add(NodeId::ROOT, Chess::start().read_move("e4")?)?;
    /// record.add(NodeId::ROOT, Chess::start().read_move("d4")?)?;
    /// record.notes_mut(main).comment = "The usual move".into();
    /// assert_eq!((record.move_count(), record.line_count()), (2, 2));
    /// assert!(record.to_pgn(Notation::San).contains("The usual move"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub use riverrook_records::Record;
    pub use riverrook_records::{
        AnyRecord, Cause, Encoding, Entry, Evaluation, Format, GameResult, InputFormat, Limit, Loss, NodeId, Notes,
        Opening, Problem, ReadError, ReadOptions, Score, Tags, Unread, Warning, Writer, with_record,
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
    /// A review can be written back into the game, as comments and glyphs.
    ///
    /// ```
    /// use riverrook::records::{ReadOptions, Reader};
    /// use riverrook::review::{Effort, Language, Settings, review};
    ///
    /// let entry = Reader::new("1. f3 e5 2. g4 Qh4#".as_bytes(), ReadOptions::default()).next().ok_or("no game")??;
    /// let settings = Settings { effort: Effort::Nodes(5000), ..Settings::default() };
    /// let annotated = review(&entry.record.ok_or("no moves")?, &settings).annotated(Language::En, None);
    /// assert!(annotated.to_pgn(None).contains("$4"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub use riverrook_coach::Review;
    pub use riverrook_coach::{
        Accuracy, Effort, Html, Judgement, Language, Mark, Ply, Report, ReviewedMove, Settings, Wing, review, text,
    };
}
