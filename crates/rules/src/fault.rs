//! What can be wrong with a position.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use serde::{Deserialize, Serialize};

use crate::{Color, FenError, GameKind, Role};

/// One thing that is wrong with a FEN or a set-up position. Squares are given by name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, strum::EnumDiscriminants)]
#[serde(tag = "fault", rename_all = "kebab-case")]
#[strum_discriminants(name(FaultCode), derive(Serialize, Deserialize), serde(rename_all = "kebab-case"))]
#[cfg_attr(feature = "schema", strum_discriminants(derive(ts_rs::TS, utoipa::ToSchema)))]
pub enum Fault {
    /// The text is not a FEN of this game.
    Syntax {
        detail: String,
    },
    MissingKing {
        color: Color,
    },
    /// More of one role than a side can have.
    TooMany {
        color: Color,
        role: Role,
        count: usize,
        most: usize,
    },
    /// More than sixteen pieces of one side.
    TooManyPieces {
        color: Color,
        count: usize,
    },
    /// A piece on a square that it can never reach.
    Misplaced {
        color: Color,
        role: Role,
        square: String,
    },
    /// Two xiangqi pawns on one file before the river.
    DoubledPawns {
        color: Color,
        square: String,
    },
    KingsFacing,
    /// The side that has just moved, `color`, is in check.
    OpponentInCheck {
        color: Color,
    },
    /// Three or more chess pieces give check at once.
    TooManyCheckers,
    /// A castling letter with no king and rook to match.
    Castling {
        letter: char,
    },
    /// Castling rights that only Chess960 allows, in a position not marked as Chess960.
    NeedsChess960,
    /// Chess960 was asked of xiangqi.
    NoChess960,
}

impl Fault {
    /// An English sentence fragment, in the game's own words.
    pub fn describe(&self, game: GameKind) -> String {
        let side = |color: &Color| game.side_name(*color);
        match self {
            Self::Syntax { detail } => detail.clone(),
            Self::MissingKing { color } => format!("{} has no king", side(color)),
            Self::TooMany { color, role, count, most } => {
                format!("{} has {count} {}s and may have {most}", side(color), game.role_name(*role))
            }
            Self::TooManyPieces { color, count } => format!("{} has {count} pieces and may have 16", side(color)),
            Self::Misplaced { color, role, square } => {
                format!("{}'s {} cannot stand on {square}", side(color), game.role_name(*role))
            }
            Self::DoubledPawns { color, square } => {
                format!("{}'s pawn on {square} shares its file with another before the river", side(color))
            }
            Self::KingsFacing => "the kings face each other on an open file".into(),
            Self::OpponentInCheck { color } => format!("{} is in check but is not to move", side(color)),
            Self::TooManyCheckers => "more than two pieces give check".into(),
            Self::Castling { letter } => format!("castling right {letter:?} has no king and rook to match"),
            Self::NeedsChess960 => "the castling rights are possible only in Chess960, which is not switched on".into(),
            Self::NoChess960 => "Chess960 is a form of chess, not of xiangqi".into(),
        }
    }

    #[doc(hidden)]
    pub fn report(&self, game: GameKind) -> FaultReport {
        let (side, role, square) = match self {
            Self::MissingKing { color } | Self::TooManyPieces { color, .. } | Self::OpponentInCheck { color } => {
                (Some(*color), None, None)
            }
            Self::TooMany { color, role, .. } => (Some(*color), Some(role), None),
            Self::Misplaced { color, role, square } => (Some(*color), Some(role), Some(square.clone())),
            Self::DoubledPawns { color, square } => (Some(*color), None, Some(square.clone())),
            _ => (None, None, None),
        };
        let piece = role.zip(side).map(|(role, side)| role.of(side).letter().into());
        FaultReport { code: self.into(), message: self.describe(game), side, piece, square, syntax: None }
    }
}

/// One thing that is wrong with a position, with the values that a page needs to word it in any language.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema), ts(rename = "Fault"), schema(as = Fault))]
pub struct FaultReport {
    pub code: FaultCode,
    /// The same in English.
    pub message: String,
    pub side: Option<Color>,
    /// The FEN letter of the piece, with `too-many` and `misplaced`.
    pub piece: Option<String>,
    /// With `misplaced` and `doubled-pawns`.
    pub square: Option<String>,
    /// With `syntax`: the part of the FEN that cannot be read.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", ts(optional))]
    pub syntax: Option<FenError>,
}

/// A refused position, with all of its faults.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PositionError {
    pub game: GameKind,
    pub faults: Vec<Fault>,
}

impl fmt::Display for PositionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let faults: Vec<String> = self.faults.iter().map(|fault| fault.describe(self.game)).collect();
        write!(f, "invalid {} position: {}", self.game, faults.join("; "))
    }
}

impl core::error::Error for PositionError {}
