//! Perft at the speed of this processor.

use riverrook_rules::{Game, count_replies, perft_with};

use crate::network::Kernel;

/// The number of legal move sequences of exactly `depth` plies, counted on one thread with no hashing.
pub fn perft<G: Game>(position: &G, depth: u32) -> u64 {
    let kernel = Kernel::best();
    perft_with(position, depth, &|position, mv| {
        kernel.run(
            #[inline(always)]
            || count_replies(position, mv),
        )
    })
}
