//! Counting move sequences, the standard check of a move generator.

use crate::{Game, MoveKind};

/// The number of legal move sequences of exactly `depth` plies.
pub fn perft<G: Game>(position: &G, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 => position.count_moves() as u64,
        _ => {
            let mut total = 0;
            position.for_each_move(MoveKind::All, |mv| {
                let mut next = position.clone();
                next.play_unchecked(mv);
                total += perft(&next, depth - 1);
            });
            total
        }
    }
}
