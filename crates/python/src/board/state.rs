//! What a board holds: a game in progress, or pieces that are still being set up.

use pyo3::prelude::*;
use riverrook_rules::{Color, Fault, Game, History, Move, Piece, Placed, PositionError, Setup, Square};

use crate::errors::{bad_argument, bad_position};

#[derive(Clone, Debug)]
pub enum State<G> {
    Valid(History<G>),
    /// Editing may pass through positions that the rules refuse. They can be looked at, but not played on.
    Invalid(Box<Setup>, PositionError),
}

impl<G: Game> State<G> {
    pub fn from_fen(fen: Option<&str>, chess960: bool) -> PyResult<Self> {
        let start = G::from_fen_with(fen.unwrap_or(G::START_FEN), chess960).map_err(|error| bad_position(&error))?;
        Ok(Self::Valid(History::new(start)))
    }

    pub fn from_setup(setup: Setup) -> Self {
        match G::from_setup(&setup) {
            Ok(position) => Self::Valid(History::new(position)),
            Err(error) => Self::Invalid(Box::new(setup), error),
        }
    }

    pub fn history(&self) -> PyResult<&History<G>> {
        match self {
            Self::Valid(history) => Ok(history),
            Self::Invalid(_, error) => Err(bad_position(error)),
        }
    }

    pub fn history_mut(&mut self) -> PyResult<&mut History<G>> {
        match self {
            Self::Valid(history) => Ok(history),
            Self::Invalid(_, error) => Err(bad_position(error)),
        }
    }

    pub fn position(&self) -> PyResult<&G> {
        self.history().map(History::position)
    }

    /// Each move played, with the position before it.
    pub fn played(&self) -> impl DoubleEndedIterator<Item = (&G, Move)> {
        let (positions, moves) = match self {
            Self::Valid(history) => (history.positions(), history.moves()),
            Self::Invalid(..) => Default::default(),
        };
        positions.iter().zip(moves.iter().copied())
    }

    /// A copy that remembers only the last `plies` moves.
    pub fn with_last_moves(&self, plies: usize) -> Self {
        let Self::Valid(history) = self else { return self.clone() };
        let first = history.moves().len().saturating_sub(plies);
        let mut kept = History::new(history.positions()[first].clone());
        history.moves()[first..].iter().for_each(|&mv| kept.push(mv).expect("the move has been played before"));
        Self::Valid(kept)
    }

    /// The last move with the squares that its coordinates name, for a drawing to mark.
    pub fn last_step(&self) -> Option<Move> {
        self.history().ok()?.last_step()
    }

    pub fn setup(&self) -> Setup {
        match self {
            Self::Valid(history) => history.position().to_setup(),
            Self::Invalid(setup, _) => Setup::clone(setup),
        }
    }

    pub fn turn(&self) -> Color {
        match self {
            Self::Valid(history) => history.position().turn(),
            Self::Invalid(setup, _) => setup.turn,
        }
    }

    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        match self {
            Self::Valid(history) => history.position().piece_at(square),
            Self::Invalid(setup, _) => setup.board[square.index()],
        }
    }

    pub fn pieces(&self) -> impl Iterator<Item = Placed> {
        Square::all::<G>().filter_map(|square| Some((self.piece_at(square)?, square)))
    }

    pub fn squares_of(&self, piece: Piece) -> impl Iterator<Item = Square> {
        self.pieces().filter(move |&(other, _)| other == piece).map(|(_, square)| square)
    }

    /// Changes the position, and forgets the moves that led to it. Castling rights go with their king or rook.
    pub fn edit(&mut self, change: impl FnOnce(&mut Setup)) {
        let mut setup = self.setup();
        if let Self::Valid(history) = self {
            // In Chess960, `K` would pass to a rook that is put further out.
            let explicit = Setup::from_fen::<G>(&history.position().explicit_fen());
            setup.castling = explicit.expect("a position's own FEN is sound").castling;
        }
        change(&mut setup);
        setup.castling = setup.castling.chars().filter(|&letter| setup.may_castle::<G>(letter)).collect();
        *self = Self::from_setup(setup);
    }

    /// Returns the piece that stood there.
    pub fn put(&mut self, square: Square, piece: Option<Piece>) -> PyResult<Option<Piece>> {
        if let Some(role) = piece.map(Piece::role).filter(|role| !G::ROLES.contains(role)) {
            return Err(bad_argument(format!("{} has no {}", G::KIND, G::KIND.role_name(role))));
        }
        let old = self.piece_at(square);
        self.edit(|setup| setup.board[square.index()] = piece);
        Ok(old)
    }

    pub fn set_castling(&mut self, letters: &str) -> PyResult<()> {
        let (setup, letters) = (self.setup(), letters.trim_matches('-'));
        if let Some(letter) = letters.chars().find(|&letter| !setup.may_castle::<G>(letter)) {
            return Err(bad_position(&PositionError { game: G::KIND, faults: vec![Fault::Castling { letter }] }));
        }
        self.edit(|setup| setup.castling = letters.into());
        Ok(())
    }
}
