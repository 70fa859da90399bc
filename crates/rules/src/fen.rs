//! Forsyth-Edwards Notation, for both games.

use crate::{Color, Fault, Game, Piece, PositionError, Role, Setup, Square};

impl Setup {
    /// Reads a FEN without judging the position. Fields after the board may be missing.
    pub fn from_fen<G: Game>(fen: &str) -> Result<Self, PositionError> {
        read::<G>(fen).map_err(|detail| PositionError { game: G::KIND, faults: vec![Fault::Syntax { detail }] })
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

fn read<G: Game>(fen: &str) -> Result<Setup, String> {
    let mut fields = fen.trim_start_matches('\u{feff}').split_whitespace().peekable();
    let mut setup = Setup::default();
    let board = fields.next().ok_or("the FEN is empty")?;
    read_board::<G>(board.strip_suffix("[]").unwrap_or(board), &mut setup)?;

    setup.turn = match fields.next() {
        None => Color::White,
        Some(side) if G::WHITE_LETTERS.iter().any(|white| white.eq_ignore_ascii_case(side)) => Color::White,
        Some("b" | "B") => Color::Black,
        Some(other) => return Err(format!("the side to move is {}, not w or b", quoted(other))),
    };
    // Some xiangqi programs leave out the two fields that their game has no use for.
    let mut next_word = || fields.next_if(|field| field.parse::<i64>().is_err()).filter(|&field| field != "-");
    setup.castling = next_word().unwrap_or_default().into();
    if setup.castling.len() > 4 {
        return Err(format!("{} is not a set of castling rights", quoted(&setup.castling)));
    }
    if let Some(name) = next_word() {
        setup.en_passant = Square::parse::<G>(name);
        setup.en_passant.ok_or_else(|| format!("the en passant field is {}, not a square", quoted(name)))?;
    }
    setup.quiet_plies = read_counter(fields.next(), "halfmove clock")?;
    setup.move_number = read_counter(fields.next(), "move number")?.max(1);
    match fields.next() {
        Some(extra) => Err(format!("{} follows the last field of the FEN", quoted(extra))),
        None => Ok(setup),
    }
}

fn read_board<G: Game>(board: &str, setup: &mut Setup) -> Result<(), String> {
    let ranks = board.split('/').count();
    if ranks != G::RANKS {
        return Err(format!("the FEN needs {} ranks and has {ranks}", G::RANKS));
    }
    for (rank, text) in board.rsplit('/').enumerate() {
        let mut file = 0;
        for letter in text.chars() {
            if let Some(gap @ 1..) = letter.to_digit(10) {
                file += gap as usize;
                continue;
            }
            let piece = read_piece::<G>(letter).ok_or_else(|| format!("{letter:?} is not a {} piece", G::KIND))?;
            if file < G::FILES {
                setup.board[Square::new::<G>(file, rank).index()] = Some(piece);
            }
            file += 1;
        }
        if file != G::FILES {
            return Err(format!("rank {} needs {} squares and has {file}", rank + G::FIRST_RANK, G::FILES));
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

fn read_counter(field: Option<&str>, name: &str) -> Result<u16, String> {
    match field {
        None | Some("-") => Ok(0),
        Some(text) => {
            text.parse().map_err(|_| format!("the {name} is {}, not a number from 0 to {}", quoted(text), u16::MAX))
        }
    }
}

/// A short, escaped excerpt of the user's text for a message.
fn quoted(text: &str) -> String {
    format!("{:?}", text.chars().take(24).collect::<String>())
}
