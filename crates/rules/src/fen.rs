//! Forsyth-Edwards Notation, for both games.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::{Color, Fault, Game, GameKind, Piece, PositionError, Role, Setup, Square};

/// Why a text is not a FEN. A `text` is the start of the field at fault.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema))]
#[serde(tag = "part", rename_all = "kebab-case")]
pub enum FenError {
    #[error("the FEN is empty")]
    Empty,
    #[error("the FEN needs {needed} ranks and has {found}")]
    Ranks { needed: usize, found: usize },
    #[error("rank {rank} needs {needed} squares and has {found}")]
    Squares { rank: usize, needed: usize, found: usize },
    #[error("{letter:?} is not a {game} piece")]
    Piece { letter: char, game: GameKind },
    #[error("the side to move is {text:?}, not w or b")]
    Turn { text: String },
    #[error("{text:?} is not a set of castling rights")]
    Castling { text: String },
    #[error("the en passant field is {text:?}, not a square")]
    EnPassant { text: String },
    #[error("the halfmove clock is {text:?}, not a number from 0 to {}", u16::MAX)]
    HalfmoveClock { text: String },
    #[error("the move number is {text:?}, not a number from 0 to {}", u16::MAX)]
    MoveNumber { text: String },
    #[error("{text:?} follows the last field of the FEN")]
    Extra { text: String },
}

impl FenError {
    pub fn in_game(&self, game: GameKind) -> PositionError {
        PositionError { game, faults: vec![Fault::Syntax { detail: self.to_string() }] }
    }
}

impl Setup {
    /// Reads a FEN without judging the position. Fields after the board may be missing.
    pub fn from_fen<G: Game>(fen: &str) -> Result<Self, PositionError> {
        read_fen::<G>(fen).map_err(|error| error.in_game(G::KIND))
    }

    pub fn to_fen<G: Game>(&self) -> String {
        let ranks: Vec<String> = self.board[..G::SQUARES].chunks(G::FILES).rev().map(write_rank).collect();
        format!(
            "{} {} {} {} {} {}",
            ranks.join("/"),
            self.turn.pick('w', 'b'),
            if self.castling.is_empty() { "-" } else { &self.castling },
            self.en_passant.map_or("-".into(), Square::name::<G>),
            self.quiet_plies,
            self.move_number,
        )
    }
}

fn write_rank(squares: &[Option<Piece>]) -> String {
    squares
        .chunk_by(|left, right| left.is_none() && right.is_none())
        .map(|run| run[0].map_or(char::from(b'0' + run.len() as u8), Piece::letter))
        .collect()
}

/// Does what [`Setup::from_fen`] does, with the values of an error kept apart from its wording.
pub fn read_fen<G: Game>(fen: &str) -> Result<Setup, FenError> {
    let mut fields = fen.trim_start_matches('\u{feff}').split_whitespace().peekable();
    let mut setup = Setup::default();
    let board = fields.next().ok_or(FenError::Empty)?;
    read_board::<G>(board.strip_suffix("[]").unwrap_or(board), &mut setup)?;

    setup.turn = match fields.next() {
        None => Color::White,
        Some(side) if G::WHITE_LETTERS.iter().any(|white| white.eq_ignore_ascii_case(side)) => Color::White,
        Some("b" | "B") => Color::Black,
        Some(other) => return Err(FenError::Turn { text: shortened(other) }),
    };
    // Some xiangqi programs leave out the two fields that their game has no use for.
    let mut next_word = || fields.next_if(|field| field.parse::<i64>().is_err()).filter(|&field| field != "-");
    setup.castling = next_word().unwrap_or_default().into();
    if setup.castling.len() > 4 {
        return Err(FenError::Castling { text: shortened(&setup.castling) });
    }
    if let Some(name) = next_word() {
        setup.en_passant = Square::parse::<G>(name);
        setup.en_passant.ok_or_else(|| FenError::EnPassant { text: shortened(name) })?;
    }
    setup.quiet_plies = read_counter(fields.next()).map_err(|text| FenError::HalfmoveClock { text })?;
    setup.move_number = read_counter(fields.next()).map_err(|text| FenError::MoveNumber { text })?.max(1);
    match fields.next() {
        Some(extra) => Err(FenError::Extra { text: shortened(extra) }),
        None => Ok(setup),
    }
}

fn read_board<G: Game>(board: &str, setup: &mut Setup) -> Result<(), FenError> {
    let ranks = board.split('/').count();
    if ranks != G::RANKS {
        return Err(FenError::Ranks { needed: G::RANKS, found: ranks });
    }
    for (rank, text) in board.rsplit('/').enumerate() {
        let mut file = 0;
        for letter in text.chars() {
            if let Some(gap @ 1..) = letter.to_digit(10) {
                file += gap as usize;
                continue;
            }
            let piece = read_piece::<G>(letter).ok_or(FenError::Piece { letter, game: G::KIND })?;
            if file < G::FILES {
                setup.board[Square::new::<G>(file, rank).index()] = Some(piece);
            }
            file += 1;
        }
        if file != G::FILES {
            return Err(FenError::Squares { rank: rank + G::FIRST_RANK, needed: G::FILES, found: file });
        }
    }
    Ok(())
}

fn read_piece<G: Game>(letter: char) -> Option<Piece> {
    let role = role_of::<G>(letter.to_ascii_uppercase())?;
    Some(role.of(if letter.is_ascii_uppercase() { Color::White } else { Color::Black }))
}

/// The role of the game that a capital letter stands for.
pub(crate) fn role_of<G: Game>(letter: char) -> Option<Role> {
    match G::OTHER_ROLE_LETTERS.iter().find(|&&(other, _)| other == letter) {
        Some(&(_, role)) => Some(role),
        None => G::ROLES.iter().copied().find(|role| role.letter() == letter),
    }
}

fn read_counter(field: Option<&str>) -> Result<u16, String> {
    match field {
        None | Some("-") => Ok(0),
        Some(text) => text.parse().map_err(|_| shortened(text)),
    }
}

/// As much of the user's text as suits a message.
fn shortened(text: &str) -> String {
    text.chars().take(24).collect()
}
