//! A position that has not been checked yet.

use alloc::string::String;
use alloc::vec::Vec;

use crate::{Color, Fault, Game, Piece, Placed, Role, Square};

/// What a FEN or a board editor describes. [`Game::from_setup`] makes it a position, or lists its faults.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    /// Indexed by [`Square::index`]. Chess uses the first 64 entries.
    pub board: [Option<Piece>; Square::MAX_COUNT],
    pub turn: Color,
    /// Castling letters as in a FEN: `KQkq`, or the rooks' files. Empty for none.
    pub castling: String,
    /// Dropped by validation unless the capture is legal.
    pub en_passant: Option<Square>,
    pub quiet_plies: u16,
    pub move_number: u16,
    pub chess960: bool,
}

impl Default for Setup {
    /// An empty board with White to move.
    fn default() -> Self {
        Self {
            board: [None; Square::MAX_COUNT],
            turn: Color::White,
            castling: String::new(),
            en_passant: None,
            quiet_plies: 0,
            move_number: 1,
            chess960: false,
        }
    }
}

impl Setup {
    /// The pieces, the turn and the counters of a position.
    pub(crate) fn of_board<G: Game>(position: &G) -> Self {
        let mut setup = Self {
            turn: position.turn(),
            quiet_plies: position.quiet_plies(),
            move_number: position.move_number(),
            ..Self::default()
        };
        for (piece, square) in position.pieces() {
            setup.board[square.index()] = Some(piece);
        }
        setup
    }

    pub fn pieces(&self) -> impl Iterator<Item = Placed> {
        self.board.iter().enumerate().filter_map(|(index, piece)| Some(((*piece)?, Square::from_index(index))))
    }

    /// Whether the king and the rook for a castling letter are in place, whatever else is wrong with the position.
    #[doc(hidden)]
    pub fn may_castle<G: Game>(&self, letter: char) -> bool {
        let denies = |fault: &Fault| matches!(fault, Fault::Castling { .. } | Fault::NeedsChess960);
        let alone = Self { castling: letter.into(), ..self.clone() };
        G::from_setup(&alone).err().is_none_or(|error| !error.faults.iter().any(denies))
    }

    /// The castling letters, with one of `KQkq` for each that names a rook by its file.
    #[doc(hidden)]
    pub fn castling_wings<G: Game>(&self) -> String {
        let wing_of = |letter: char| {
            let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
            let Some(file) = "abcdefgh".find(letter.to_ascii_lowercase()) else { return Some(letter) };
            let (_, king) = self.pieces().find(|&(piece, _)| piece == Role::King.of(color))?;
            Some(if file > king.file::<G>() { color.pick('K', 'k') } else { color.pick('Q', 'q') })
        };
        self.castling.chars().filter_map(wing_of).collect()
    }

    /// The faults that both games judge alike: how many pieces there are, and where each stands.
    pub(crate) fn placement_faults<G: Game>(&self, most: impl Fn(Role) -> usize) -> Vec<Fault> {
        let mut counts = [0; Piece::COUNT];
        let mut faults = Vec::new();
        for (piece, square) in self.pieces() {
            counts[piece.index()] += 1;
            if square.index() >= G::SQUARES || !G::can_stand(piece, square) {
                faults.push(Fault::Misplaced { color: piece.color(), role: piece.role(), square: square.name::<G>() });
            }
        }
        for color in Color::ALL {
            if counts[Role::King.of(color).index()] == 0 {
                faults.push(Fault::MissingKing { color });
            }
            for &role in G::ROLES {
                let count = counts[role.of(color).index()];
                if count > most(role) {
                    faults.push(Fault::TooMany { color, role, count, most: most(role) });
                }
            }
        }
        faults
    }
}
