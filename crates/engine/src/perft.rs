//! Perft at the speed of this processor.

use std::collections::BTreeMap;

use riverrook_rules::{Game, Notation, count_replies, perft_with};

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

/// The same count under each first move, in coordinates. `depth` is at least 1.
pub fn perft_by_move<G: Game>(position: &G, depth: u32) -> BTreeMap<String, u64> {
    let count = |mv| (position.write_move(mv, Notation::Coordinate), perft(&position.after(mv), depth - 1));
    position.legal_moves().into_iter().map(count).collect()
}
