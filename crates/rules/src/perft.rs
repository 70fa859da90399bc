//! Counting move sequences, the standard check of a move generator.

use crate::{Game, Move};

/// The number of legal move sequences of exactly `depth` plies.
pub fn perft<G: Game>(position: &G, depth: u32) -> u64 {
    perft_with(position, depth, &count_replies)
}

/// The number of legal replies to a legal move. Nearly all of a perft's time is spent here.
#[inline(always)]
pub fn count_replies<G: Game>(position: &G, mv: Move) -> usize {
    let mut next = position.clone();
    next.play_unchecked(mv);
    next.count_moves()
}

/// [`perft`], for a caller that has compiled [`count_replies`] for a processor that counts bits in one instruction.
pub fn perft_with<G: Game>(position: &G, depth: u32, count_replies: &dyn Fn(&G, Move) -> usize) -> u64 {
    let below = |mv| match depth {
        1 => 1,
        2 => count_replies(position, mv) as u64,
        _ => perft_with(&position.after(mv), depth - 1, count_replies),
    };
    if depth == 0 { 1 } else { position.legal_moves().into_iter().map(below).sum() }
}
