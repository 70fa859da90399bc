//! The rows of weights by which one position's accumulators differ from another's.

use super::kernel::Block;
use super::{LANES, MOST_PIECES, Marks, Network, PLANES, View};
use crate::EngineGame;
use crate::memory::prefetch;

const MOST_MARKS: usize = PLANES * MOST_PIECES;
/// The blocks of each view that are summed at once, few enough to stay in registers.
const TILE: usize = 4;
const BLOCKS_PER_CACHE_LINE: usize = 64 / LANES;

/// A list of marks, as the input that each is in White's view and in Black's.
#[derive(Debug)]
pub(super) struct Rows {
    inputs: [[u16; 2]; MOST_MARKS],
    length: usize,
}

impl Rows {
    /// Lists some of a position's `marks`, and starts to fetch the first tile of their rows. Returns their direct
    /// weights: White's sum less Black's.
    #[inline(always)]
    pub fn list<G: EngineGame>(
        &mut self,
        network: &Network<G>,
        views: [View; 2],
        position: &G,
        marks: Marks<G::Bits>,
    ) -> i32 {
        let (mut length, mut direct) = (0, 0);
        marks.for_each(
            #[inline(always)]
            |plane, square| {
                let placed = (position.piece_at(square).expect("only pieces are marked"), square);
                let inputs = [0, 1].map(|side| network.inputs.index(views[side], plane, placed));
                for (input, sign) in inputs.into_iter().zip([1, -1]) {
                    let row = network.hidden.as_ptr().wrapping_add(usize::from(input) * network.blocks());
                    (0..TILE).step_by(BLOCKS_PER_CACHE_LINE).for_each(|block| prefetch(row.wrapping_add(block)));
                    direct += sign * i32::from(network.direct[usize::from(input).min(network.direct.len() - 1)]);
                }
                self.inputs[length % MOST_MARKS] = inputs;
                length += 1;
            },
        );
        self.length = length;
        direct
    }
}

#[derive(Debug)]
pub(super) struct Change {
    pub gained: Rows,
    pub lost: Rows,
}

impl Change {
    pub const NONE: Self = {
        const EMPTY: Rows = Rows { inputs: [[0; 2]; _], length: 0 };
        Self { gained: EMPTY, lost: EMPTY }
    };

    /// Makes both views' accumulators `after` the change from those `before` it.
    #[inline(always)]
    pub fn apply<G: EngineGame>(&self, network: &Network<G>, before: &[Block], after: &mut [Block]) {
        if cfg!(target_family = "wasm") && network.blocks().is_multiple_of(BLOCKS_PER_CACHE_LINE) {
            self.apply_by_cache_lines(&network.hidden, before, after);
        } else if network.blocks().is_multiple_of(TILE) {
            self.apply_by_tiles::<TILE>(&network.hidden, before, after);
        } else {
            self.apply_by_tiles::<1>(&network.hidden, before, after);
        }
    }

    #[inline(always)]
    fn apply_by_tiles<const BLOCKS: usize>(&self, hidden: &[[i8; LANES]], before: &[Block], after: &mut [Block]) {
        let (hidden, before) = (hidden.as_chunks::<BLOCKS>().0, before.as_chunks::<BLOCKS>().0);
        let (after, tiles) = (after.as_chunks_mut::<BLOCKS>().0, before.len() / 2);
        for tile in 0..tiles {
            let [mut white, mut black] = [before[tile], before[tiles + tile]];
            // The two lists are about as long, and one loop for both is mispredicted only once. The shorter list is
            // padded with the last row, which is all zeros.
            for index in 0..self.gained.length.max(self.lost.length) {
                let row = |rows: &Rows, view: usize| {
                    let listed = usize::from(rows.inputs[index % MOST_MARKS][view]) * tiles + tile;
                    &hidden[std::hint::select_unpredictable(index < rows.length, listed, hidden.len() - 1)]
                };
                white = shifted(white, row(&self.gained, 0), row(&self.lost, 0));
                black = shifted(black, row(&self.gained, 1), row(&self.lost, 1));
            }
            (after[tile], after[tiles + tile]) = (white, black);
        }
    }

    /// WebAssembly's vectors are narrow, so its registers hold only one cache line of one view's row. Adding rows of
    /// padding then costs more than a second loop.
    #[inline(never)]
    fn apply_by_cache_lines(&self, hidden: &[[i8; LANES]], before: &[Block], after: &mut [Block]) {
        const BLOCKS: usize = BLOCKS_PER_CACHE_LINE;
        let (hidden, before) = (hidden.as_chunks::<BLOCKS>().0, before.as_chunks::<BLOCKS>().0);
        let (after, tiles) = (after.as_chunks_mut::<BLOCKS>().0, before.len() / 2);
        for tile in 0..tiles {
            for view in 0..2 {
                let row = |inputs: &[u16; 2]| &hidden[usize::from(inputs[view]) * tiles + tile];
                let mut sums = before[view * tiles + tile];
                for gained in self.gained.inputs[..self.gained.length].iter().map(row) {
                    sums = std::array::from_fn(|block| sums[block] + gained[block].into());
                }
                for lost in self.lost.inputs[..self.lost.length].iter().map(row) {
                    sums = std::array::from_fn(|block| sums[block] - lost[block].into());
                }
                after[view * tiles + tile] = sums;
            }
        }
    }
}

#[inline(always)]
fn shifted<const BLOCKS: usize>(
    mut sums: [Block; BLOCKS],
    gained: &[[i8; LANES]; BLOCKS],
    lost: &[[i8; LANES]; BLOCKS],
) -> [Block; BLOCKS] {
    for block in 0..BLOCKS {
        sums[block] = sums[block] + gained[block].into() - lost[block].into();
    }
    sums
}
