//! A position drawn as text for a terminal.

use crate::{Color, Game, GameKind, Move, Notation, Piece, Setup, Square};

/// How to draw a board.
#[derive(Clone, Copy, Debug, Default)]
pub struct Diagram {
    /// Use ANSI colours and the pieces' own symbols. Otherwise the drawing is plain ASCII.
    pub colored: bool,
    /// Draw Black at the bottom.
    pub flipped: bool,
    /// Its squares are marked in a coloured drawing.
    pub last_move: Option<Move>,
}

// Entries of the 256-colour palette.
const LIGHT_SQUARE: u8 = 180;
const DARK_SQUARE: u8 = 137;
const WOOD: u8 = 223;
const PALACE: u8 = 222;
const LAST_MOVE: u8 = 143;
const CHECK: u8 = 210;
const RIVER_INK: u8 = 31;
const GRID_INK: u8 = 94;

impl Diagram {
    /// The board with its coordinates, each line ending in a newline.
    pub fn draw<G: Game>(&self, position: &G) -> String {
        self.grid::<G>(&position.to_setup(), position.in_check().then(|| position.king(position.turn())))
    }

    /// The same with the numbers that xiangqi's own notations give the files, which each side counts from its right.
    pub fn draw_for<G: Game>(&self, position: &G, notation: Notation) -> String {
        let drawing = self.draw(position);
        if matches!(notation, Notation::San | Notation::Coordinate | Notation::Iccs) {
            return drawing;
        }
        let [top, bottom] = ["123456789", "987654321"]
            .map(|digits| String::from_iter(digits.chars().map(|digit| self.pad::<G>(digit))));
        format!("  {}\n{drawing}  {}\n", top.trim_end(), bottom.trim_end())
    }

    /// The same for pieces that need not make a valid position.
    pub fn draw_setup<G: Game>(&self, setup: &Setup) -> String {
        self.grid::<G>(setup, None)
    }

    /// `checked` is the square of a king in check.
    fn grid<G: Game>(&self, setup: &Setup, checked: Option<Square>) -> String {
        let mut files: Vec<usize> = (0..G::FILES).collect();
        let mut ranks: Vec<usize> = (0..G::RANKS).rev().collect();
        if self.flipped {
            files.reverse();
            ranks.reverse();
        }
        let row_below_river = match G::KIND {
            GameKind::Chess => None,
            GameKind::Xiangqi => Some(G::RANKS / 2),
        };
        let mut lines = Vec::new();
        for (row, &rank) in ranks.iter().enumerate() {
            if row_below_river == Some(row) {
                lines.push(format!("  {}", self.river::<G>()));
            }
            let squares = files.iter().map(|&file| Square::new::<G>(file, rank));
            let cells: String = squares.map(|square| self.cell::<G>(setup, checked, square)).collect();
            lines.push(format!("{} {cells}", rank + G::FIRST_RANK));
        }
        let letters = files.iter().map(|&file| self.pad::<G>(char::from(b'a' + file as u8)));
        lines.push(format!("  {}", letters.collect::<String>()));
        lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
    }

    /// A narrow character in the middle of a cell. Cells with room for a Chinese character are a column wider.
    fn pad<G: Game>(&self, symbol: char) -> String {
        match G::KIND {
            GameKind::Xiangqi if self.colored => format!(" {symbol}  "),
            GameKind::Chess | GameKind::Xiangqi => format!(" {symbol} "),
        }
    }

    fn river<G: Game>(&self) -> String {
        let waves = self.pad::<G>('~').repeat(G::FILES);
        if self.colored { paint(&waves, RIVER_INK, WOOD) } else { waves }
    }

    fn cell<G: Game>(&self, setup: &Setup, checked: Option<Square>, square: Square) -> String {
        let piece = setup.board[square.index()];
        if !self.colored {
            return self.pad::<G>(piece.map_or('.', Piece::letter));
        }
        let (text, ink) = match (G::KIND, piece) {
            (GameKind::Chess, None) => (self.pad::<G>(' '), GRID_INK),
            (GameKind::Xiangqi, None) => (self.pad::<G>('·'), GRID_INK),
            (GameKind::Chess, Some(piece)) => (format!(" {} ", symbol(G::KIND, piece)), piece.color().pick(231, 16)),
            (GameKind::Xiangqi, Some(piece)) => (format!(" {} ", symbol(G::KIND, piece)), piece.color().pick(160, 16)),
        };
        paint(&text, ink, self.background::<G>(checked, square))
    }

    fn background<G: Game>(&self, checked: Option<Square>, square: Square) -> u8 {
        let (file, rank) = (square.file::<G>(), square.rank::<G>());
        if checked == Some(square) {
            return CHECK;
        }
        if self.last_move.is_some_and(|mv| !mv.is_null() && [mv.from(), mv.to()].contains(&square)) {
            return LAST_MOVE;
        }
        match G::KIND {
            GameKind::Chess => [DARK_SQUARE, LIGHT_SQUARE][(file + rank) % 2],
            GameKind::Xiangqi if matches!((file, rank), (3..=5, 0..=2 | 7..=9)) => PALACE,
            GameKind::Xiangqi => WOOD,
        }
    }
}

/// A piece's own symbol. Chess uses the solid figurines for both sides, since ink tells them apart better than outline.
pub fn symbol(game: GameKind, piece: Piece) -> char {
    let symbols = match (game, piece.color()) {
        (GameKind::Chess, _) => ['♟', '♞', '♝', '♜', '♛', '♚', '?', '?'],
        (GameKind::Xiangqi, Color::White) => ['兵', '馬', '相', '車', '?', '帥', '仕', '炮'],
        (GameKind::Xiangqi, Color::Black) => ['卒', '馬', '象', '車', '?', '將', '士', '砲'],
    };
    symbols[piece.role().index()]
}

fn paint(text: &str, ink: u8, paper: u8) -> String {
    format!("\x1b[38;5;{ink};48;5;{paper}m{text}\x1b[0m")
}
