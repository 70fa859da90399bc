//! What a format could not hold.

use std::fmt;

use riverrook_rules::notation::excerpt;

/// Something of a record that was left out or changed in writing it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Loss {
    Tags(Vec<String>),
    ShortenedTag(String),
    Glyphs,
    CommentsBefore,
    NullMoves,
    Counters,
    /// With no move to show it, DhtmlXQ has no place for the side to move.
    SideToMove,
    Characters,
    /// Characters that the chosen encoding lacks.
    Encoding,
    /// The whole game: the format is for xiangqi only.
    ChessGame,
    /// The whole game: the format holds one, and that has been written.
    FurtherGame,
}

impl Loss {
    pub(crate) fn note(self, losses: &mut Vec<Self>) {
        if !losses.contains(&self) {
            losses.push(self);
        }
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tags(names) => {
                let names: Vec<_> = names.iter().map(|name| excerpt(name)).collect();
                write!(f, "the format has no place for these tags: {}", names.join(", "))
            }
            Self::ShortenedTag(name) => write!(f, "the {name} tag is cut short to fit its field"),
            Self::Glyphs => f.write_str("the format has no glyphs such as ! and ?; they are left out"),
            Self::CommentsBefore => f.write_str("comments before a variation now follow its first move"),
            Self::NullMoves => f.write_str("the format has no null moves; lines end before them"),
            Self::Counters => f.write_str("the start position's move number and move clock are left out"),
            Self::SideToMove => f.write_str("the format cannot say that Black is to move in a game without moves"),
            Self::Characters => f.write_str("braces in comments, or control or damaged characters, are replaced"),
            Self::Encoding => f.write_str("characters that the encoding lacks are written as &#number;"),
            Self::ChessGame => f.write_str("the format is for xiangqi only; this chess game is left out"),
            Self::FurtherGame => f.write_str("an XQF file holds one game; this one is left out"),
        }
    }
}
