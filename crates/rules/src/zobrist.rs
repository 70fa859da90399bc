//! Zobrist hashing: a position's key is the XOR of one fixed random number for each of its features.
//!
//! Libraries store these keys, so the numbers never change.

use crate::{Color, Game, Piece, Placed, Square};

/// Scrambles a number with the SplitMix64 finaliser.
pub const fn mix(seed: u64) -> u64 {
    let mut bits = seed.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

const PLACEMENTS: usize = Piece::COUNT * Square::MAX_COUNT;

static PLACEMENT_KEYS: [u64; PLACEMENTS] = {
    let mut keys = [0; PLACEMENTS];
    let mut index = 0;
    while index < PLACEMENTS {
        keys[index] = mix(index as u64);
        index += 1;
    }
    keys
};

pub(crate) const BLACK_TO_MOVE: u64 = mix(PLACEMENTS as u64);

/// The number for a piece on a square.
#[inline]
pub fn placed((piece, square): Placed) -> u64 {
    PLACEMENT_KEYS[square.index() * Piece::COUNT + piece.index()]
}

/// The key of the pieces and the turn, computed from nothing.
pub(crate) fn of_board<G: Game>(position: &G) -> u64 {
    let turn = if position.turn() == Color::Black { BLACK_TO_MOVE } else { 0 };
    position.pieces().fold(turn, |key, piece| key ^ placed(piece))
}
