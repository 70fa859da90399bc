//! How a self-play game begins and is searched, on any device.

use riverrook_rules::{Bitboard, Game, Move, zobrist};

/// Each of these plies is the best of the moves that it is [offered](is_offered), by a shallow search.
pub const OPENING_PLIES: [usize; 2] = [12, 13];
pub const OPENING_DEPTH: u8 = 2;
const OFFERED_ONE_IN: u64 = 4;
/// An opening whose first score is beyond this, in the network's units, is dropped.
pub const LOPSIDED: i32 = 700;
/// The hard node limit as a multiple of the soft one, against the rare iteration that explodes.
pub const HARD_NODE_FACTOR: u32 = 20;

/// Whether a ply of the opening may choose this move. Wholly random moves leave pawns and kings where no real game has
/// them, and what a network learns there is of little use. `dice` is any number that differs from ply to ply.
#[inline(always)]
pub fn is_offered(mv: Move, dice: u64) -> bool {
    zobrist::mix(dice ^ u64::from(mv.to_bits())) <= u64::MAX / OFFERED_ONE_IN
}

/// The multiple of the usual nodes that a position gets. With few pieces a plan takes many moves, and a search that is
/// too short for it would teach that won endings are drawn.
#[inline(always)]
pub fn node_factor<G: Game>(position: &G) -> u32 {
    if position.occupied().count() <= 8 { 3 } else { 1 }
}
