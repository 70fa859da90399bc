//! Zobrist hashing: a position's key is the XOR of one fixed random number for each of its features.
//!
//! Libraries store these keys, so the numbers never change.

use crate::{Piece, Placed, Square};

/// Scrambles a number with the SplitMix64 finaliser.
pub const fn mix(seed: u64) -> u64 {
    let mut bits = seed.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// Every value of a square's seven bits has a place, which spares the lookup its bounds check.
const SQUARES: usize = 128;
const PLACEMENTS: usize = Piece::COUNT * SQUARES;

static PLACEMENT_KEYS: [u64; PLACEMENTS] = {
    let mut keys = [0; PLACEMENTS];
    let mut index = 0;
    while index < PLACEMENTS {
        keys[index] = mix(index as u64);
        index += 1;
    }
    keys
};

pub(crate) const BLACK_TO_MOVE: u64 = mix((Piece::COUNT * Square::MAX_COUNT) as u64);

/// The number for a piece on a square.
#[inline]
pub fn placed((piece, square): Placed) -> u64 {
    let index = square.index() % SQUARES * Piece::COUNT + piece.index();
    // Random numbers do not compress, so the table would add its whole size to the site's download.
    if cfg!(target_family = "wasm") { mix(index as u64) } else { PLACEMENT_KEYS[index] }
}
