//! Numbers the positions of one material.
//!
//! A number's digits are the side to move, and where each kind of piece stands. The board is first mirrored or turned
//! so that White's king is in one small part of it.

use riverrook_rules::{Bitboard, Color, Piece, Role, Setup, Square};

use super::Material;
use crate::EngineGame;

#[derive(Debug)]
pub(super) struct Layout {
    /// The most significant first.
    digits: Vec<Digit>,
    /// For each way to lay the board down, where each square lands.
    symmetries: Vec<Vec<Square>>,
    /// By the square of White's king, the symmetry that is used.
    by_king: Vec<usize>,
}

/// One piece, or two of a kind.
#[derive(Debug)]
struct Digit {
    piece: Piece,
    /// The squares for each value. A single piece has its square twice.
    placings: Vec<[Square; 2]>,
    /// By square, its place among those that the piece can stand on.
    places: [u8; Square::MAX_COUNT],
}

impl Digit {
    fn new(piece: Piece, count: usize, squares: Vec<Square>) -> Self {
        let mut places = [0; _];
        squares.iter().zip(0..).for_each(|(square, place)| places[square.index()] = place);
        let placings = match count {
            1 => squares.iter().map(|&square| [square; 2]).collect(),
            2 => (0..squares.len())
                .flat_map(|high| (0..high).map(move |low| [low, high]))
                .map(|pair| pair.map(|place| squares[place]))
                .collect(),
            _ => panic!("a table has at most two pieces of a kind"),
        };
        Self { piece, placings, places }
    }
}

impl Layout {
    pub fn new<G: EngineGame>(material: Material) -> Self {
        let can_turn = G::BOARD_CAN_TURN && material.pieces().all(|(piece, _)| piece.role() != Role::Pawn);
        let symmetry = |number: usize| Vec::from_iter(Square::all::<G>().map(|square| laid_down::<G>(square, number)));
        let symmetries = Vec::from_iter((0..if can_turn { 8 } else { 2 }).map(symmetry));
        let lowest = |king: Square| (0..symmetries.len()).min_by_key(|&it| symmetries[it][king.index()].index());
        let by_king = Vec::from_iter(Square::all::<G>().filter_map(lowest));

        let white_king = Role::King.of(Color::White);
        let digit = |(piece, count)| {
            let is_used = |square: &Square| piece != white_king || by_king[square.index()] == 0;
            Digit::new(
                piece,
                count,
                Square::all::<G>().filter(|&square| G::can_stand(piece, square)).filter(is_used).collect(),
            )
        };
        // Results change least with the squares of the pieces that move furthest. They come last, to give long runs.
        let mut pieces =
            Vec::from_iter(Color::ALL.map(|color| (Role::King.of(color), 1)).into_iter().chain(material.pieces()));
        pieces.sort_by_key(|(piece, _)| G::PIECE_VALUES[piece.role().index()]);
        Self { digits: pieces.into_iter().map(digit).collect(), symmetries, by_king }
    }

    pub fn len(&self) -> usize {
        2 * self.digits.iter().map(|digit| digit.placings.len()).product::<usize>()
    }

    /// The number of a position in which `white` has the pieces of the layout's White.
    #[inline]
    pub fn index<G: EngineGame>(&self, position: &G, white: Color) -> usize {
        let symmetry = &self.symmetries[self.by_king[position.king(white).relative_to::<G>(white).index()]];
        self.digits.iter().fold(usize::from(position.turn() != white), |index, digit| {
            let mut squares = position.by_piece(digit.piece.role().of(digit.piece.color().pick(white, !white)));
            let place =
                |square: Square| usize::from(digit.places[symmetry[square.relative_to::<G>(white).index()].index()]);
            let first = place(squares.take_first());
            let value = match squares.first().map(place) {
                None => first,
                Some(second) => first.max(second) * (first.max(second) - 1) / 2 + first.min(second),
            };
            index * digit.placings.len() + value
        })
    }

    /// Most numbers are positions. The others put two pieces on a square, or a king in check out of turn.
    pub fn position<G: EngineGame>(&self, mut index: usize) -> Option<G> {
        let mut setup = Setup::default();
        for Digit { piece, placings, .. } in self.digits.iter().rev() {
            for square in placings[index % placings.len()] {
                if setup.board[square.index()].replace(*piece).is_some_and(|other| other != *piece) {
                    return None;
                }
            }
            index /= placings.len();
        }
        G::from_setup(&Setup { turn: Color::ALL[index], ..setup }).ok()
    }
}

/// The bits of `symmetry` say whether the files are mirrored, the ranks, and the diagonal.
fn laid_down<G: EngineGame>(square: Square, symmetry: usize) -> Square {
    let square = if symmetry & 1 == 0 { square } else { square.mirrored::<G>() };
    let square = if symmetry & 2 == 0 { square } else { square.relative_to::<G>(Color::Black) };
    if symmetry & 4 == 0 { square } else { Square::new::<G>(square.rank::<G>(), square.file::<G>()) }
}
