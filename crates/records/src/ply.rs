//! A played move, as answers and reports give it.

use riverrook_rules::{Game, Move, Notation};
use serde::{Deserialize, Serialize};

/// A move that was played, and the position after it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema))]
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
    pub captured: Option<char>,
    /// Given only for castling.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", ts(optional))]
    pub castling: Option<Wing>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
pub enum Wing {
    Kingside,
    Queenside,
}

impl Ply {
    /// `mv` is a legal move, or the null move of a side that is not in check.
    pub fn new<G: Game>(before: &G, mv: Move, notation: Notation) -> Self {
        let (next, captured) = if mv.is_null() {
            (before.pass().expect("a side in check does not pass"), None)
        } else {
            (before.after(mv), before.captured(mv))
        };
        Self {
            r#move: before.write_move(mv, Notation::Coordinate),
            text: before.write_move(mv, notation),
            fen: next.explicit_fen(),
            check: next.in_check(),
            captured: captured.map(|role| role.of(next.turn()).letter()),
            castling: castling_wing(before, mv),
        }
    }

    /// Legal moves that follow each other from `start`.
    pub fn line<G: Game>(start: &G, moves: &[Move], notation: Notation) -> Vec<Self> {
        let mut position = start.clone();
        let play = |&mv: &Move| {
            let ply = Self::new(&position, mv, notation);
            position.play_unchecked(mv);
            ply
        };
        moves.iter().map(play).collect()
    }
}

/// Castling is the one move onto a piece of the mover's own.
fn castling_wing<G: Game>(before: &G, mv: Move) -> Option<Wing> {
    if mv.is_null() || before.piece_at(mv.to())?.color() != before.turn() {
        return None;
    }
    Some(if mv.to() > mv.from() { Wing::Kingside } else { Wing::Queenside })
}
