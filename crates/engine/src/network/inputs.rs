//! The network's inputs: in each plane of [marks](super::Marks), one for each piece on each square that it can reach.

use riverrook_rules::{Color, Game, Piece, Placed, Square};

use super::PLANES;

/// One side's way of looking at the board: itself as White, and its king never on the right wing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    pub side: Color,
    pub mirrored: bool,
}

impl View {
    #[inline]
    pub fn new<G: Game>(side: Color, king: Square) -> Self {
        Self { side, mirrored: 2 * king.file::<G>() >= G::FILES }
    }

    #[inline]
    fn index(self) -> usize {
        2 * self.side.index() + usize::from(self.mirrored)
    }
}

/// Every value of a square's seven bits has a place, which spares the lookup its bounds check.
const SQUARES: usize = 128;

/// The numbering of a game's inputs. A plane has 736 in chess and 692 in xiangqi.
#[derive(Debug)]
pub struct Inputs {
    by_view: Box<[[[u16; SQUARES]; Piece::COUNT]; 4]>,
    /// The piece of each input of a plane, White being the viewer's own colour.
    pieces: Vec<Piece>,
}

impl Inputs {
    pub(crate) fn new<G: Game>() -> Self {
        let by_view = Box::new([[[0; SQUARES]; Piece::COUNT]; 4]);
        let mut inputs = Self { by_view, pieces: Vec::new() };
        for piece in (0..Piece::COUNT).map(Piece::from_index) {
            for square in Square::all::<G>().filter(|&square| G::can_stand(piece, square)) {
                for side in Color::ALL {
                    let real_piece = piece.role().of(piece.color().pick(side, !side));
                    let real_square = square.relative_to::<G>(side);
                    for (mirrored, real_square) in [(false, real_square), (true, real_square.mirrored::<G>())] {
                        let view = &mut inputs.by_view[View { side, mirrored }.index()];
                        view[real_piece.index()][real_square.index()] = inputs.pieces.len() as u16;
                    }
                }
                inputs.pieces.push(piece);
            }
        }
        inputs
    }

    pub fn count(&self) -> usize {
        PLANES * self.per_plane()
    }

    pub fn per_plane(&self) -> usize {
        self.pieces.len()
    }

    /// The piece of each input of a plane in turn. The viewer's own pieces are White.
    pub fn pieces(&self) -> impl Iterator<Item = Piece> {
        self.pieces.iter().copied()
    }

    #[inline(always)]
    pub fn index(&self, view: View, plane: usize, (piece, square): Placed) -> u16 {
        (plane * self.per_plane()) as u16 + self.by_view[view.index()][piece.index()][square.index() % SQUARES]
    }
}
