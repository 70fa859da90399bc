//! The network's inputs: in each plane of [marks](crate::Marks), one for each piece on each square that it can reach.

use core::ops::Range;

use riverrook_rules::{Color, Game, Piece, Placed, Square};

use crate::PLANES;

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

    /// White's and Black's.
    #[inline(always)]
    pub fn both<G: Game>(position: &G) -> [Self; 2] {
        let of = |side| Self::new::<G>(side, position.king(side));
        [of(Color::White), of(Color::Black)]
    }

    #[inline]
    fn index(self) -> usize {
        2 * self.side.index() + usize::from(self.mirrored)
    }
}

/// Every value of a square's seven bits has a place, which spares the lookup its bounds check.
const SQUARES: usize = 128;

/// The numbering of a game's inputs. A plane has 736 in chess and 692 in xiangqi.
#[derive(Clone, Copy, Debug)]
pub struct Inputs {
    by_view: [[[u16; SQUARES]; Piece::COUNT]; 4],
    /// Where each piece's inputs start within a plane, and last where they all end. White is the viewer's own colour.
    starts: [u16; Piece::COUNT + 1],
}

impl Inputs {
    pub const FAMILIES: usize = PLANES * Piece::COUNT;

    pub fn new<G: Game>() -> Self {
        let (mut inputs, mut count) = (Self { by_view: [[[0; _]; _]; _], starts: [0; _] }, 0);
        for piece in (0..Piece::COUNT).map(Piece::from_index) {
            for square in Square::all::<G>().filter(|&square| G::can_stand(piece, square)) {
                for side in Color::ALL {
                    let real_piece = piece.role().of(piece.color().pick(side, !side));
                    let real_square = square.relative_to::<G>(side);
                    for (mirrored, real_square) in [(false, real_square), (true, real_square.mirrored::<G>())] {
                        let view = &mut inputs.by_view[View { side, mirrored }.index()];
                        view[real_piece.index()][real_square.index()] = count;
                    }
                }
                count += 1;
            }
            inputs.starts[piece.index() + 1] = count;
        }
        inputs
    }

    #[inline]
    pub fn count(&self) -> usize {
        PLANES * self.per_plane()
    }

    #[inline]
    pub fn per_plane(&self) -> usize {
        self.starts[Piece::COUNT].into()
    }

    /// A family is the inputs that differ only in their square. They are numbered by plane, and then by piece.
    #[inline]
    pub fn family(&self, number: usize) -> Range<usize> {
        let (plane, piece) = (number / Piece::COUNT * self.per_plane(), number % Piece::COUNT);
        plane + usize::from(self.starts[piece])..plane + usize::from(self.starts[piece + 1])
    }

    /// The piece of each input of a plane in turn. The viewer's own pieces are White.
    pub fn pieces(&self) -> impl Iterator<Item = Piece> {
        (0..Piece::COUNT).flat_map(|piece| self.family(piece).map(move |_| Piece::from_index(piece)))
    }

    #[inline(always)]
    pub fn index(&self, view: View, plane: usize, (piece, square): Placed) -> u16 {
        (plane * self.per_plane()) as u16 + self.by_view[view.index()][piece.index()][square.index() % SQUARES]
    }
}
