//! What was wrong with a game that was read in part, or not at all.

use std::fmt;

use riverrook_rules::notation::{Language, excerpt};
use riverrook_rules::{Game, MoveError, PositionError};

use crate::encoding::count_lines;
use crate::{AnyRecord, Entry, GameResult, Limit};

/// A fault and its place. The caller adds the name of the file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// The game's place in its file, from 1.
    pub game: usize,
    /// `None` in a binary file.
    pub line: Option<usize>,
    /// As in PGN: `12.` for White's move and `12...` for Black's.
    pub move_number: Option<String>,
    pub problem: Problem,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    #[error(transparent)]
    Move(#[from] MoveError),
    #[error("a side in check cannot pass")]
    NullMoveInCheck,
    #[error("the start position is wrong: {0}")]
    Position(#[from] PositionError),
    #[error("the FEN gives rights to castle or to capture en passant that its position cannot have; they are ignored")]
    ImpossibleRights,
    #[error("the variant {} is not supported; only chess, Chess960 and xiangqi are", excerpt(.0))]
    Variant(String),
    #[error(transparent)]
    Limit(#[from] Limit),
    #[error("the piece letters may be {0} or {1}, which give different moves here; name the language")]
    AmbiguousLetters(Language, Language),
    #[error("the piece letters are read as English, but may be {0} as in an earlier game; name the language")]
    AssumedEnglish(Language),
    #[error("the move numbers jump from {0} to {1}; moves may be missing")]
    SkippedNumber(u32, u32),
    #[error("{} is not a glyph from $0 to $255; it is left out", excerpt(.0))]
    UnknownGlyph(String),
    #[error("the tag {} is repeated with another value; {} is left out", excerpt(.name), excerpt(.dropped))]
    RepeatedTag { name: String, dropped: String },
    #[error("the moves do not start at move 1, and no FEN gives the position")]
    MissingStart,
    #[error("a comment is never closed")]
    UnclosedComment,
    #[error("a variation is never closed")]
    UnclosedVariation,
    #[error("a closing parenthesis ends no variation")]
    StrayParenthesis,
    #[error("a variation stands before any move that it could replace")]
    EarlyVariation,
    #[error("the Result tag says {tag} but the moves end in {moves}; the tag is kept")]
    ConflictingResult { tag: GameResult, moves: GameResult },
    #[error("the file ends in the middle of the game")]
    Truncated,
    #[error("{0}")]
    Malformed(String),
    #[error("{0} more faults of this game are not listed")]
    More(usize),
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "game {}", self.game)?;
        self.line.map_or(Ok(()), |line| write!(f, ", line {line}"))?;
        self.move_number.as_ref().map_or(Ok(()), |number| write!(f, ", move {number}"))?;
        write!(f, "{} {}", if self.move_number.is_some() { "" } else { ":" }, self.problem)
    }
}

/// The faults of one game, by their offsets in its text.
#[derive(Debug, Default)]
pub(crate) struct Faults {
    listed: Vec<(usize, Option<String>, Problem)>,
    unlisted: usize,
}

impl Faults {
    const MOST_LISTED: usize = 100;

    pub fn add(&mut self, offset: usize, problem: impl Into<Problem>) {
        self.push(offset, None, problem.into());
    }

    /// Adds a fault of the move to be made in `position`.
    pub fn add_at_move<G: Game>(&mut self, offset: usize, position: &G, problem: impl Into<Problem>) {
        let number = format!("{}{}", position.move_number(), position.turn().pick(".", "..."));
        self.push(offset, Some(number), problem.into());
    }

    fn push(&mut self, offset: usize, move_number: Option<String>, problem: Problem) {
        if self.listed.len() < Self::MOST_LISTED || matches!(problem, Problem::Limit(_)) {
            self.listed.push((offset, move_number, problem));
        } else {
            self.unlisted += 1;
        }
    }

    pub fn append(&mut self, mut other: Self) {
        self.listed.append(&mut other.listed);
        self.unlisted += other.unlisted;
    }

    /// `source` is the game's text and the line that it starts on. The reader fills in the game's number.
    pub fn into_entry(self, record: Option<AnyRecord>, source: Option<(&str, usize)>) -> Entry {
        let line = |offset| source.map(|(text, first_line)| first_line + count_lines(&text[..offset]));
        let warning = |(offset, move_number, problem)| Warning { game: 0, line: line(offset), move_number, problem };
        let more = (self.unlisted > 0).then_some((0, None, Problem::More(self.unlisted)));
        Entry { record, warnings: self.listed.into_iter().chain(more).map(warning).collect() }
    }
}

impl Entry {
    pub(crate) fn refused(line: Option<usize>, problem: impl Into<Problem>) -> Self {
        Self { record: None, warnings: vec![Warning { game: 0, line, move_number: None, problem: problem.into() }] }
    }
}
