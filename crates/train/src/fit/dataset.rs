//! Training positions, packed so that a hundred million fit in memory and can be shuffled.

use std::path::PathBuf;

use riverrook_engine::EngineGame;
use riverrook_engine::network::{Inputs, MOST_PIECES, PLANES, Placement, View};
use riverrook_rules::{Bitboard, Color, Game, Piece, Placed, Square, zobrist};

use super::label::Blend;
use crate::Error;
use crate::data::{Reader, Record};

/// One game in this many is set aside. Whole games are, since neighbouring positions are nearly the same.
const VALIDATION_ONE_IN: u64 = 40;
const MOST_INPUTS: usize = PLANES * MOST_PIECES;

/// A position with its labels, in 32 bytes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    occupied: [u8; 12],
    /// Four bits a piece, in the order of their squares.
    pieces: [u8; MOST_PIECES / 2],
    /// In 65,535ths.
    label: u16,
    /// Half-points for the side to move in the low two bits, and the side to move above them.
    result_and_turn: u8,
    /// Four bits a side.
    king_files: u8,
}

/// The active inputs of the mover's view and of the other.
pub(super) struct Features {
    /// Those of the first plane, which are the pieces themselves, come first.
    inputs: [[u16; MOST_INPUTS]; 2],
    length: usize,
    pub pieces: usize,
}

impl Features {
    pub const NONE: Self = Self { inputs: [[0; _]; 2], length: 0, pieces: 0 };

    #[inline(always)]
    pub fn of_view(&self, view: usize) -> &[u16] {
        &self.inputs[view][..self.length]
    }

    #[inline(always)]
    pub fn of_pieces(&self, view: usize) -> &[u16] {
        &self.inputs[view][..self.pieces]
    }
}

impl Sample {
    fn new<G: Game>(position: &G, label: f32, result: f32) -> Self {
        let (mut occupied, mut pieces) = (0, 0u128);
        for (count, (piece, square)) in position.pieces().enumerate() {
            occupied |= u128::of(square);
            pieces |= (piece.index() as u128) << (4 * count);
        }
        let [white_file, black_file] = Color::ALL.map(|color| position.king(color).file::<G>() as u8);
        Self {
            occupied: std::array::from_fn(|byte| occupied.to_le_bytes()[byte]),
            pieces: pieces.to_le_bytes(),
            label: (label * f32::from(u16::MAX)).round() as u16,
            result_and_turn: (2.0 * result) as u8 | (position.turn() as u8) << 2,
            king_files: white_file | black_file << 4,
        }
    }

    #[inline(always)]
    pub fn label(&self) -> f32 {
        f32::from(self.label) / f32::from(u16::MAX)
    }

    /// 0, 0.5 or 1 for the side to move.
    pub fn result(&self) -> f32 {
        f32::from(self.result_and_turn & 3) / 2.0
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

    /// The inputs for some of the sample's `pieces`. With `reflected`, the board is seen in a mirror: that changes
    /// nothing for a king on a wing, but gives a second example for a xiangqi king on the middle file.
    #[inline(always)]
    pub fn features<G: EngineGame>(
        &self,
        inputs: &Inputs,
        pieces: impl Iterator<Item = Placed>,
        reflected: bool,
        features: &mut Features,
    ) {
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
        (features.length, features.pieces) = (0, placement.occupied().count());
        G::marks(&placement).0.for_each(
            #[inline(always)]
            |plane, square| {
                for (active, view) in features.inputs.iter_mut().zip(views) {
                    active[features.length % MOST_INPUTS] = inputs.index(view, plane, (board[square.index()], square));
                }
                features.length += 1;
            },
        );
    }
}

#[derive(Debug, Default)]
pub(super) struct Dataset {
    pub training: Vec<Sample>,
    pub validation: Vec<Sample>,
    /// Depends on every position and score, and on their order.
    pub fingerprint: u64,
}

impl Dataset {
    pub fn load<G: EngineGame>(
        paths: &[PathBuf],
        blend: Blend,
        mut progress: impl FnMut(usize),
    ) -> Result<Self, Error> {
        let mut dataset = Self::default();
        for path in paths {
            let mut reader = Reader::open(path)?.expecting(G::KIND)?;
            while let Some(record) = reader.next_game()? {
                dataset.add::<G>(&record, blend).ok_or_else(|| reader.damaged())?;
                progress(dataset.training.len() + dataset.validation.len());
            }
        }
        if dataset.training.is_empty() || dataset.validation.is_empty() {
            Err(Error::TooLittleData)
        } else {
            Ok(dataset)
        }
    }

    /// Keeps a game's quiet positions: a static evaluation cannot be expected to see captures, checks or mates.
    /// Gives `None` if a move is illegal.
    fn add<G: Game>(&mut self, record: &Record, blend: Blend) -> Option<()> {
        let held_out = zobrist::mix(record.number).is_multiple_of(VALIDATION_ONE_IN);
        let samples = if held_out { &mut self.validation } else { &mut self.training };
        let last_mover = Color::ALL[(record.opening.len() + record.moves.len() + 1) % 2];
        let scores = record.moves.iter().map(|&(_, score)| score);
        let mut labels = blend.labels(scores, record.result_for(last_mover)).into_iter();
        record.replay(|position: &G, mv, score| {
            let is_quiet = !position.in_check() && !position.is_noisy(mv) && !score.is_decisive();
            if let Some(label) = labels.next().filter(|_| is_quiet) {
                samples.push(Sample::new(position, label, record.result_for(position.turn())));
            }
            self.fingerprint = zobrist::mix(self.fingerprint ^ position.key() ^ score.0 as u64);
        })
    }
}
