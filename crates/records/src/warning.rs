//! What was wrong with a game that was read in part, or not at all.

use std::fmt;

use riverrook_rules::notation::move_number;
use riverrook_rules::notation::{Language, excerpt};
use riverrook_rules::{Game, MoveError, PositionError};

use crate::stream::count_lines;
use crate::{AnyRecord, Cause, Encoding, Entry, GameResult, Limit, NodeId, Unread, unread, with_record};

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
    #[error("the move is missing or misnumbered: {} is the other side's", excerpt(.0))]
    WrongSide(String),
    #[error("a tag stands among the moves; it is kept as a comment")]
    TagAmongMoves,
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
    #[error("a variation or comment belongs to a move that the game does not have")]
    Unattached,
    #[error("the Result tag says {tag} but the moves end in {moves}; the tag is kept")]
    ConflictingResult { tag: GameResult, moves: GameResult },
    #[error("the file ends in the middle of the game")]
    Truncated,
    /// A fault that an earlier reading found, and that the game has carried since.
    #[error("{0}")]
    Unread(Unread),
    #[error("the text {} is part of no game; it is left out", excerpt(.0))]
    SkippedText(String),
    #[error("some bytes are not valid {0} and are shown as �; if that is the wrong encoding, name the right one")]
    Undecodable(Encoding),
    #[error("a comment holds a {{, so {0}, which is only a guess, may have hidden a }} and moves; name the encoding")]
    HiddenBrace(Encoding),
    #[error("{0}")]
    Malformed(String),
    #[error("{0} more faults of this game are not listed")]
    More(usize),
}

impl Problem {
    /// Whether the game's moves are sure to be as its author wrote them, in spite of this.
    pub fn spares_the_moves(&self) -> bool {
        matches!(self, Self::SkippedText(_) | Self::Undecodable(_))
    }
}

impl Warning {
    /// The reader fills in the game's number.
    pub(crate) fn new(line: Option<usize>, problem: impl Into<Problem>) -> Self {
        Self { game: 0, line, move_number: None, problem: problem.into() }
    }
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
    /// The text that the faults have left, each with the move whose comment is to keep it.
    left: Vec<(NodeId, Unread)>,
}

/// What a fault leaves unread.
pub(crate) struct Rest<'a> {
    /// The last move that was read.
    pub after: NodeId,
    pub is_variation: bool,
    pub text: &'a str,
}

impl Faults {
    const MOST_LISTED: usize = 100;

    pub fn add(&mut self, offset: usize, problem: impl Into<Problem>) {
        self.push(offset, None, problem.into());
    }

    /// Adds a fault of the move to be made in `position`.
    pub fn add_at_move<G: Game>(&mut self, offset: usize, position: &G, problem: impl Into<Problem>) {
        self.push(offset, Some(move_number(position)), problem.into());
    }

    /// Has the game keep what `problem` leaves unread in `position`.
    pub fn keep<G: Game>(&mut self, position: &G, problem: &Problem, rest: Rest) {
        let unread = Unread::new(Cause::of(problem), rest.is_variation, &move_number(position), rest.text);
        self.left.push((rest.after, unread));
    }

    /// Adds a fault that ends a line of play in `position`, and has the game keep the rest of that line.
    pub fn end_line<G: Game>(&mut self, offset: usize, position: &G, problem: Problem, rest: Rest) {
        self.keep(position, &problem, rest);
        self.add_at_move(offset, position, problem);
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
        self.left.append(&mut other.left);
    }

    /// `source` is the game's text and the line that it starts on. The reader fills in the game's number.
    pub fn into_entry(mut self, mut record: Option<AnyRecord>, source: Option<(&str, usize)>) -> Entry {
        if let Some(record) = &mut record {
            let mut offsets = source.into_iter().flat_map(|(text, _)| text.match_indices(unread::OPENING));
            for earlier in record.unread() {
                let offset = offsets.next().map_or(0, |(offset, _)| offset);
                self.push(offset, Some(earlier.number.clone()), Problem::Unread(earlier.shortened()));
            }
            for (id, unread) in &self.left {
                with_record!(&mut *record, record => record.notes_mut(*id).add_comment(&unread.command()));
            }
        }
        let line = |offset| source.map(|(text, first_line)| first_line + count_lines(&text[..offset]));
        let warning = |(offset, move_number, problem)| Warning { game: 0, line: line(offset), move_number, problem };
        let more = (self.unlisted > 0).then_some((0, None, Problem::More(self.unlisted)));
        Entry {
            record,
            warnings: self.listed.into_iter().chain(more).map(warning).collect(),
            has_other_text: false,
            guessed_encoding: None,
            category: Vec::new(),
            has_tag_pairs: false,
        }
    }
}

impl Entry {
    pub(crate) fn refused(line: Option<usize>, problem: impl Into<Problem>) -> Self {
        Self { warnings: vec![Warning::new(line, problem)], ..Faults::default().into_entry(None, None) }
    }
}
