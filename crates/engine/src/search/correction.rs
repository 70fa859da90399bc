//! Correction history: where the search keeps finding a score above or below the static evaluation, other positions
//! that share a part with those have their evaluation moved the same way.

use riverrook_knowledge::Tally;

use super::path::Path;
use crate::EngineGame;
use crate::memory::prefetch;
use crate::tuning::tuning;

const LIMIT: i32 = 1024;
/// A greater error comes from a tactic, and says no more about other positions.
const MOST_ERROR: i32 = 120;
const ENTRIES: usize = 1 << 14;
/// A prime above the number of slots, which spreads pairs of moves evenly over the entries.
const SLOT_STRIDE: usize = 1531;
/// The pawns, each side's other pieces, the minor pieces, the last move, and the last two.
const PARTS: usize = 6;

/// For each part, a score by the part's key and the side to move.
pub(super) struct Corrections(Box<[[[Tally<LIMIT>; 2]; ENTRIES]; PARTS]>);

impl Corrections {
    pub fn new() -> Self {
        Self(vec![[[Tally::default(); 2]; ENTRIES]; PARTS].try_into().expect("the length matches"))
    }

    pub fn clear(&mut self) {
        self.0.as_flattened_mut().fill(Default::default());
    }

    #[inline]
    fn indices<G: EngineGame>(path: &Path<G>) -> [usize; PARTS] {
        let ([pawns, white, black, minor], last_move) = (path.frame(0).part_keys, path.frame(0).arrival.index());
        let moves = path.frame(-1).arrival.index() * SLOT_STRIDE + last_move;
        [pawns, white, black, minor, last_move as u64, moves as u64].map(|key| key as usize % ENTRIES)
    }

    #[inline]
    pub fn prefetch<G: EngineGame>(&self, path: &Path<G>) {
        self.0.iter().zip(Self::indices(path)).for_each(|(table, index)| prefetch(&table[index]));
    }

    #[inline]
    pub fn get<G: EngineGame>(&self, path: &Path<G>) -> i32 {
        let (indices, side, tuning) = (Self::indices(path), path.position().turn().index(), tuning::<G>());
        let shares = [
            tuning.correction_by_pawns,
            tuning.correction_by_pieces,
            tuning.correction_by_pieces,
            tuning.correction_by_minor_pieces,
            tuning.correction_by_last_move,
            tuning.correction_by_moves,
        ];
        (0..PARTS).map(|part| shares[part] * self.0[part][indices[part]][side].get()).sum::<i32>() / 1024
    }

    /// Learns that a search to `depth` came out `error` above the evaluation.
    #[inline]
    pub fn update<G: EngineGame>(&mut self, path: &Path<G>, error: i32, depth: i32) {
        let bonus = (error.clamp(-MOST_ERROR, MOST_ERROR) * depth * tuning::<G>().correction_rate / 256)
            .clamp(-LIMIT / 4, LIMIT / 4);
        for (table, index) in self.0.iter_mut().zip(Self::indices(path)) {
            table[index][path.position().turn().index()].push(bonus);
        }
    }
}
