//! Why a text is not a move, and what it might have meant.

use alloc::borrow::ToOwned;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::excerpt;
use crate::{Game, GameKind, Move, Notation};

/// A text that does not name exactly one legal move. Candidates are in the notation of the person who typed it,
/// or else in the game's default.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveError {
    #[error("{} is not a {game} move; moves look like {}", excerpt(text), examples(*game))]
    Unreadable { text: String, game: GameKind },
    /// The candidates are the legal moves of the piece named.
    #[error("{} is illegal here; {}", excerpt(text), alternatives(candidates))]
    Illegal { text: String, candidates: Vec<String> },
    #[error("{} is ambiguous: it could be {}", excerpt(text), list(candidates))]
    Ambiguous { text: String, candidates: Vec<String> },
}

impl MoveError {
    /// What was typed.
    pub fn text(&self) -> &str {
        match self {
            Self::Unreadable { text, .. } | Self::Illegal { text, .. } | Self::Ambiguous { text, .. } => text,
        }
    }

    pub fn candidates(&self) -> &[String] {
        match self {
            Self::Unreadable { .. } => &[],
            Self::Illegal { candidates, .. } | Self::Ambiguous { candidates, .. } => candidates,
        }
    }
}

fn examples(game: GameKind) -> &'static str {
    match game {
        GameKind::Chess => "e4, Nf3, O-O or g1f3",
        GameKind::Xiangqi => "C2=5, h2e2, 炮二平五 or P2-5",
    }
}

fn alternatives(candidates: &[String]) -> String {
    if candidates.is_empty() { "it names no piece that can move".into() } else { format!("try {}", list(candidates)) }
}

fn list(moves: &[String]) -> String {
    const MOST: usize = 20;
    match moves {
        _ if moves.len() > MOST => format!("{} or one of {} more", moves[..MOST].join(", "), moves.len() - MOST),
        [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => moves.concat(),
    }
}

/// A [`MoveError`] before its moves are written out.
pub(super) enum Mismatch {
    Unreadable,
    /// With the legal moves that come closest.
    Illegal(Vec<Move>),
    Ambiguous(Vec<Move>),
}

impl Mismatch {
    /// No move fits, though the text points to the pieces that `is_meant` accepts a move of.
    pub fn illegal<G: Game>(position: &G, is_meant: impl Fn(Move) -> bool) -> Self {
        Self::Illegal(position.legal_moves().into_iter().filter(|&mv| is_meant(mv)).collect())
    }

    #[cold]
    pub fn describe<G: Game>(self, position: &G, text: &str, notation: Notation) -> MoveError {
        let written = |moves: Vec<Move>| {
            let mut texts: Vec<_> = moves.into_iter().map(|mv| position.write_move(mv, notation)).collect();
            texts.sort();
            texts
        };
        let text = text.trim().to_owned();
        match self {
            Self::Unreadable => MoveError::Unreadable { text, game: G::KIND },
            Self::Illegal(moves) => MoveError::Illegal { text, candidates: written(moves) },
            Self::Ambiguous(moves) => MoveError::Ambiguous { text, candidates: written(moves) },
        }
    }
}

/// The moves that fit a text. The first takes no allocation, as there is nearly always just one.
#[derive(Default)]
pub(super) struct Matches {
    first: Option<Move>,
    others: Vec<Move>,
}

impl Matches {
    pub fn add(&mut self, mv: Move) {
        if *self.first.get_or_insert(mv) != mv && !self.others.contains(&mv) {
            self.others.push(mv);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.first.is_none()
    }

    pub fn only(mut self, otherwise: impl FnOnce() -> Mismatch) -> Result<Move, Mismatch> {
        let first = self.first.ok_or_else(otherwise)?;
        if self.others.is_empty() {
            return Ok(first);
        }
        self.others.push(first);
        Err(Mismatch::Ambiguous(self.others))
    }
}
