//! Moves as text.
//!
//! Reading is forgiving about form and strict about meaning: text becomes a pattern, and the pattern must fit exactly
//! one legal move.
//!
//! ```
//! use riverrook_rules::{Game, Notate, Notation, Xiangqi};
//!
//! let position = Xiangqi::start();
//! let central_cannon = position.read_move("Pháo 2 bình 5")?;
//! assert_eq!(position.write_move(central_cannon, Notation::Chinese), "炮二平五");
//! # Ok::<(), riverrook_rules::MoveError>(())
//! ```

mod algebraic;
pub mod coordinate;
mod dialect;
mod error;
mod line;
mod relative;
mod san;
mod text;
mod typed;

use alloc::format;
use alloc::string::String;

use serde::{Deserialize, Serialize};

pub use self::dialect::{Dialect, Language, Signs};
pub use self::error::MoveError;
pub use self::line::{LineError, read_history, read_moves, read_moves_as, write_moves};
pub use self::relative::spelled_move_length;
pub use self::text::{excerpt, looks_like_move, narrow};
pub use self::typed::Typist;
use crate::names::list;
use crate::{Chess, Game, GameKind, Move, Xiangqi, with_game};

/// A way to write moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Notation {
    /// `Nf3`
    San,
    /// `g1f3`, `h2e2`
    Coordinate,
    /// `H2-E2`
    Iccs,
    /// `C2=5`
    Wxf,
    /// `马二进三`
    Chinese,
    /// `馬二進三`
    ChineseTraditional,
    /// `P2-5`
    Vietnamese,
}

crate::names!(Notation, "notation": San = "san", Coordinate = "coordinate", Iccs = "iccs", Wxf = "wxf",
    Chinese = "chinese", ChineseTraditional = "chinese-traditional", Vietnamese = "vietnamese");

impl Notation {
    pub fn default_for(game: GameKind) -> Self {
        with_game!(game, G => G::DEFAULT_NOTATION)
    }

    /// Whether the moves of a game can be written this way.
    pub fn suits(self, game: GameKind) -> bool {
        with_game!(game, G => G::NOTATIONS).contains(&self)
    }

    /// The notations that suit a game.
    pub fn all_for(game: GameKind) -> impl Iterator<Item = Self> {
        with_game!(game, G => G::NOTATIONS).iter().copied()
    }

    /// The user's choice if it suits the game, or the game's default if there is none.
    pub fn choose(choice: Option<Self>, game: GameKind) -> Result<Self, String> {
        match choice.unwrap_or(Self::default_for(game)) {
            notation if notation.suits(game) => Ok(notation),
            notation => {
                Err(format!("{game} has no {notation} notation: choose {}", list(with_game!(game, G => G::NOTATIONS))))
            }
        }
    }
}

/// `12.` before White's move and `12...` before Black's.
pub fn move_number<G: Game>(position: &G) -> String {
    format!("{}{}", position.move_number(), position.turn().pick(".", "..."))
}

/// Reading and writing a position's moves.
pub trait Notate: Clone {
    /// The ways in which the game's moves can be written.
    const NOTATIONS: &'static [Notation];
    const DEFAULT_NOTATION: Notation;

    /// Appends what [`write_move`](Self::write_move) returns, and plays the move.
    #[doc(hidden)]
    fn write_and_play(&mut self, mv: Move, notation: Notation, text: &mut String);

    /// Reads a legal move in any notation of the game, settling by `dialect` what the text leaves open.
    #[doc(hidden)]
    fn read_move_in(&self, text: &str, dialect: Dialect) -> Result<Move, MoveError>;

    /// What [`Typist::read`] leaves to the game.
    #[doc(hidden)]
    fn read_typed_move(&self, text: &str, typist: &Typist) -> Result<Move, MoveError>;

    /// Writes a legal move or the null move. A notation of the other game stands for this game's default.
    fn write_move(&self, mv: Move, notation: Notation) -> String {
        let mut text = String::new();
        self.clone().write_and_play(mv, notation, &mut text);
        text
    }

    /// Reads a legal move in any notation of the game.
    fn read_move(&self, text: &str) -> Result<Move, MoveError> {
        self.read_move_in(text, Dialect::default())
    }

    /// Reads a legal move in any notation, typed by someone who uses `notation`. That settles the texts by which WXF
    /// and Vietnamese mean different moves, and an error's candidates are written in it. Chess pieces may have the
    /// letters of another language.
    fn read_move_as(&self, text: &str, notation: Notation) -> Result<Move, MoveError>
    where
        Self: Game,
    {
        Typist::of(Self::KIND, &[text], notation, Language::ENGLISH).read(self, text)
    }
}

/// Writes and plays the moves that both games write alike. Returns whether this was one.
#[inline]
fn write_common<G: Game>(position: &mut G, mv: Move, notation: Notation, text: &mut String) -> bool {
    match notation {
        Notation::Coordinate => *text += &coordinate::write(position, mv, G::FIRST_RANK),
        _ if mv.is_null() => *text += "--",
        _ => return false,
    }
    if !mv.is_null() {
        position.play_unchecked(mv);
    } else if let Some(next) = position.pass() {
        *position = next;
    }
    true
}

impl Notate for Chess {
    const NOTATIONS: &'static [Notation] = &[Notation::San, Notation::Coordinate];
    const DEFAULT_NOTATION: Notation = Notation::San;

    fn write_and_play(&mut self, mv: Move, notation: Notation, text: &mut String) {
        if !write_common(self, mv, notation, text) {
            san::write_and_play(self, mv, text);
        }
    }

    #[inline]
    fn read_move_in(&self, text: &str, dialect: Dialect) -> Result<Move, MoveError> {
        if dialect.language == Language::ENGLISH
            && let Some(mv) = san::read_plain(self, text)
        {
            return Ok(mv);
        }
        san::read(self, &text::normalize(text), dialect).map_err(|why| why.describe(self, text, Self::DEFAULT_NOTATION))
    }

    fn read_typed_move(&self, text: &str, typist: &Typist) -> Result<Move, MoveError> {
        typist.read_chess(self, text)
    }
}

impl Notate for Xiangqi {
    const NOTATIONS: &'static [Notation] = &[
        Notation::Coordinate,
        Notation::Iccs,
        Notation::Wxf,
        Notation::Chinese,
        Notation::ChineseTraditional,
        Notation::Vietnamese,
    ];
    const DEFAULT_NOTATION: Notation = Notation::Wxf;

    fn write_and_play(&mut self, mv: Move, notation: Notation, text: &mut String) {
        if write_common(self, mv, notation, text) {
            return;
        }
        if notation == Notation::Iccs {
            let [from, to] = [mv.from(), mv.to()].map(|square| square.name::<Self>().to_ascii_uppercase());
            text.extend([&from, "-", &to]);
        } else {
            relative::write(self, mv, notation, text);
        }
        self.play_unchecked(mv);
    }

    fn read_move_in(&self, text: &str, dialect: Dialect) -> Result<Move, MoveError> {
        let plain = text::normalize(text);
        let found = relative::read(self, &plain, dialect.signs);
        found
            .unwrap_or_else(|| algebraic::read(self, &plain, dialect))
            .map_err(|why| why.describe(self, text, Self::DEFAULT_NOTATION))
    }

    fn read_typed_move(&self, text: &str, typist: &Typist) -> Result<Move, MoveError> {
        typist.read_xiangqi(self, text)
    }
}
