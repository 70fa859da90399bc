//! How a self-play game begins and ends, on any device.

use riverrook_knowledge::Value;
use riverrook_rules::{Bitboard, Color, Game, Move, zobrist};

/// Each of these plies is the best of the moves that it is [offered](is_offered), by a shallow search.
pub const OPENING_PLIES: [usize; 2] = [12, 13];
pub const OPENING_DEPTH: u8 = 2;
const OFFERED_ONE_IN: u64 = 4;
/// An opening whose first score is beyond this, in the network's units, is dropped.
pub const LOPSIDED: i32 = 700;
/// One game in this many is played to the end, so that the network sees mates and bare endings.
pub const PLAYED_OUT_ONE_IN: u32 = 6;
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

/// Ends games whose remaining moves would teach little.
#[derive(Clone, Copy, Debug, Default)]
pub struct Referee {
    plies: u32,
    /// The plies in a row with a winning score: positive for White, negative for Black.
    winning_streak: i32,
    level_streak: u32,
}

impl Referee {
    const WINNING: i32 = 1400;
    const WINNING_PLIES: i32 = 4;
    const LEVEL: i32 = 25;
    const LEVEL_PLIES: u32 = 12;
    const EARLIEST_DRAW: u32 = 70;
    const STALLED_PLIES: u16 = 50;

    /// The winner, or `Some(None)` for a draw, once the game can be called.
    #[inline(always)]
    pub fn judge(&mut self, white_score: Value, quiet_plies: u16) -> Option<Option<Color>> {
        self.plies += 1;
        self.level_streak = if white_score.0.abs() <= Self::LEVEL { self.level_streak + 1 } else { 0 };
        self.winning_streak = match white_score.0 {
            score if score >= Self::WINNING => self.winning_streak.max(0) + 1,
            score if score <= -Self::WINNING => self.winning_streak.min(0) - 1,
            _ => 0,
        };
        if self.winning_streak.abs() >= Self::WINNING_PLIES {
            return Some(Some(if self.winning_streak > 0 { Color::White } else { Color::Black }));
        }
        let level = self.plies >= Self::EARLIEST_DRAW && self.level_streak >= Self::LEVEL_PLIES;
        let stalled = quiet_plies >= Self::STALLED_PLIES && white_score.0.abs() < Self::WINNING / 4;
        (level || stalled).then_some(None)
    }
}
