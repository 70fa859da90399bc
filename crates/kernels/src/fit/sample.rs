//! Training positions, packed so that hundreds of millions fit in memory.

use riverrook_knowledge::units::MOST_PIECES;
use riverrook_knowledge::{Inputs, Knowledge, Placement, View};
use riverrook_rules::{Bitboard, Color, Game, Piece, Placed, Square};

const NO_RESULT: u8 = 3;

/// A position with its labels, in 32 bytes.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(16))]
pub struct Sample {
    occupied: [u8; 12],
    /// Four bits a piece, in the order of their squares.
    pieces: [u8; MOST_PIECES / 2],
    /// In 65,535ths.
    label: u16,
    /// Half-points for the side to move in the low two bits, or [`NO_RESULT`], and the side to move above them.
    result_and_turn: u8,
    /// Four bits a side.
    king_files: u8,
}

impl Sample {
    pub fn new<G: Game>(position: &G, label: f32, result: Option<f32>) -> Self {
        let (mut occupied, mut pieces) = (0, 0u128);
        for (count, (piece, square)) in position.pieces().enumerate() {
            occupied |= u128::of(square);
            pieces |= (piece.index() as u128) << (4 * count);
        }
        let [white_file, black_file] = Color::ALL.map(|color| position.king(color).file::<G>() as u8);
        Self {
            occupied: core::array::from_fn(|byte| occupied.to_le_bytes()[byte]),
            pieces: pieces.to_le_bytes(),
            label: (label * f32::from(u16::MAX) + 0.5) as u16,
            result_and_turn: result.map_or(NO_RESULT, |result| (2.0 * result) as u8) | (position.turn() as u8) << 2,
            king_files: white_file | black_file << 4,
        }
    }

    #[inline(always)]
    pub fn label(&self) -> f32 {
        f32::from(self.label) / f32::from(u16::MAX)
    }

    /// 0, 0.5 or 1 for the side to move, unless the game was broken off.
    pub fn result(&self) -> Option<f32> {
        Some(self.result_and_turn & 3).filter(|&halves| halves != NO_RESULT).map(|halves| f32::from(halves) / 2.0)
    }

    #[inline(always)]
    pub fn turn(&self) -> Color {
        Color::ALL[usize::from(self.result_and_turn >> 2 & 1)]
    }

    #[inline(always)]
    pub fn pieces(&self) -> impl Iterator<Item = Placed> {
        let mut occupied = [0; 16];
        occupied[..self.occupied.len()].copy_from_slice(&self.occupied);
        let mut pieces = u128::from_le_bytes(self.pieces);
        u128::from_le_bytes(occupied).squares().map(move |square| {
            let piece = Piece::from_index(pieces as usize % Piece::COUNT);
            pieces >>= 4;
            (piece, square)
        })
    }

    /// Visits the inputs for some of the sample's `pieces`, each in the mover's view and in the other. The pieces
    /// themselves come first, and their number is returned.
    ///
    /// With `reflected`, the board is seen in a mirror: that changes nothing for a king on a wing, but gives a second
    /// example for a xiangqi king on the middle file.
    #[inline(always)]
    pub fn for_each_input<G: Knowledge>(
        &self,
        inputs: &Inputs,
        pieces: impl Iterator<Item = Placed>,
        reflected: bool,
        mut visit: impl FnMut([u16; 2]),
    ) -> usize {
        let views = [self.turn(), !self.turn()].map(|side| {
            let king = Square::new::<G>(usize::from(self.king_files >> (4 * side.index()) & 15), 0);
            let view = View::new::<G>(side, if reflected { king.mirrored::<G>() } else { king });
            View { mirrored: view.mirrored != reflected, ..view }
        });
        let (mut placement, mut board) = (Placement::<G::Bits>::EMPTY, [Piece::from_index(0); Square::MAX_COUNT]);
        for (piece, square) in pieces {
            placement.insert(piece, square);
            board[square.index()] = piece;
        }
        G::marks(&placement).0.for_each(
            #[inline(always)]
            |plane, square| {
                let placed = (board[square.index()], square);
                visit([inputs.index(views[0], plane, placed), inputs.index(views[1], plane, placed)]);
            },
        );
        placement.occupied().count()
    }
}
