//! The evaluation: an efficiently updatable neural network (NNUE).
//!
//! Each side has its own view of the board, and for each view an *accumulator*: the sum of one row of weights for
//! every piece and every [mark](Mark) on it. A move changes only a few rows. The output squares the clipped
//! accumulators, the mover's first, and weighs them with one of a few output rows, chosen by the number of pieces.
//! Beside this hidden layer runs a direct path, a plain piece-square table, which keeps material right in positions
//! unlike any that were trained on.

mod accumulator;
mod change;
mod file;
mod kernel;
mod scale;

use std::marker::PhantomData;

pub(crate) use accumulator::Accumulators;
pub use file::{NetworkError, game_of_file};
use kernel::Block;
pub use kernel::Kernel;
pub use riverrook_knowledge::units::{HIDDEN_ONE, MAX_OUTPUT_WEIGHT, MOST_PIECES, OUTPUT_ONE, UNITS_PER_LOGIT, bucket};
pub use riverrook_knowledge::{Inputs, Mark, Marks, PLANES, Placement, View};
use riverrook_rules::Piece;
pub(crate) use scale::CERTAIN_CP;
pub use scale::{Odds, Scale};

use crate::{EngineGame, Pages, Value};

/// The hidden layer's width is a multiple of this.
pub const LANES: usize = 32;
pub const MAX_WIDTH: usize = 4096;
pub const MAX_BUCKETS: usize = 16;

/// A network's numbers, as the trainer makes them and the file holds them.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights {
    pub scale: Scale,
    /// A row of the hidden layer's width for each input. Fetching rows is most of an evaluation, so they are narrow.
    pub hidden: Vec<i8>,
    pub hidden_bias: Vec<i16>,
    /// For each bucket, a row for the mover's view and a row for the other.
    pub output: Vec<i16>,
    /// One for each bucket, in the network's units.
    pub output_bias: Vec<i16>,
    /// One for each input of the first plane, in the network's units. The output gains half the difference between the
    /// two views' sums.
    pub direct: Vec<i16>,
}

/// A network for one game, laid out for the vector kernels.
#[derive(derive_more::Debug)]
#[debug("Network({} > {} x 2 > {})", inputs.count(), hidden_bias.len() * LANES, output_bias.len())]
pub struct Network<G> {
    scale: Scale,
    inputs: &'static Inputs,
    /// With a row of zeros at the end.
    hidden: Pages<[i8; LANES]>,
    hidden_bias: Vec<Block>,
    /// For each bucket and each side to move, the row for White's view and the row for Black's.
    output: Vec<Block>,
    /// The bucket for each number of pieces.
    buckets: Vec<u8>,
    output_bias: Vec<i16>,
    /// With a zero at the end, which the inputs of all later planes share.
    direct: Vec<i16>,
    game: PhantomData<G>,
}

impl<G: EngineGame> Network<G> {
    #[doc(hidden)]
    pub fn new(weights: &Weights) -> Result<Self, NetworkError> {
        let (inputs, width, buckets) = (G::inputs(), weights.hidden_bias.len(), weights.output_bias.len());
        let sound = (LANES..=MAX_WIDTH).contains(&width)
            && width.is_multiple_of(LANES)
            && (1..=MAX_BUCKETS).contains(&buckets)
            && weights.hidden.len() == inputs.count() * width
            && weights.output.len() == buckets * 2 * width
            && weights.direct.len() == inputs.per_plane()
            && weights.output.iter().all(|weight| (-MAX_OUTPUT_WEIGHT..=MAX_OUTPUT_WEIGHT).contains(weight))
            && weights.scale.is_sound();
        if !sound {
            return Err(NetworkError::Damaged("its sizes or weights are out of range"));
        }
        let blocks = |values: &[i16]| values.as_chunks().0.iter().copied().map(Block).collect();
        let mut hidden = Pages::<[i8; LANES]>::zeroed(weights.hidden.len() / LANES + width / LANES);
        hidden.as_flattened_mut()[..weights.hidden.len()].copy_from_slice(&weights.hidden);
        Ok(Self {
            scale: weights.scale,
            inputs,
            hidden,
            hidden_bias: blocks(&weights.hidden_bias),
            output: blocks(
                &weights
                    .output
                    .chunks(2 * width)
                    .flat_map(|rows| [rows, &rows[width..], &rows[..width]])
                    .flatten()
                    .copied()
                    .collect::<Vec<_>>(),
            ),
            buckets: (0..=MOST_PIECES).map(|pieces| bucket(pieces.max(2), buckets) as u8).collect(),
            output_bias: weights.output_bias.clone(),
            direct: weights.direct.iter().copied().chain([0]).collect(),
            game: PhantomData,
        })
    }

    /// The network that training starts from. It counts material, and breaks ties by fixed noise so that it does not
    /// shuffle aimlessly.
    #[doc(hidden)]
    pub fn material() -> Self {
        let inputs = G::inputs();
        let worth = |(input, piece): (usize, Piece)| {
            let noise = (riverrook_rules::zobrist::mix(input as u64) % 17) as i32 - 8;
            (G::PIECE_VALUES[piece.role().index()] * piece.color().pick(1, -1) + noise) as i16
        };
        let weights = Weights {
            scale: Scale::default(),
            hidden: vec![0; inputs.count() * LANES],
            hidden_bias: vec![0; LANES],
            output: vec![0; 2 * LANES],
            output_bias: vec![0],
            direct: inputs.pieces().enumerate().map(worth).collect(),
        };
        Self::new(&weights).expect("the sizes match")
    }

    #[doc(hidden)]
    pub fn weights(&self) -> Weights {
        let values = |blocks: &[Block]| -> Vec<i16> { blocks.iter().flat_map(|block| block.0).collect() };
        Weights {
            scale: self.scale,
            hidden: self.hidden[..self.hidden.len() - self.blocks()].as_flattened().into(),
            hidden_bias: values(&self.hidden_bias),
            output: self.output.chunks(4 * self.blocks()).flat_map(|rows| values(&rows[..rows.len() / 2])).collect(),
            output_bias: self.output_bias.clone(),
            direct: self.direct[..self.inputs.per_plane()].into(),
        }
    }

    #[doc(hidden)]
    pub fn scale(&self) -> Scale {
        self.scale
    }

    /// The static evaluation for the side to move, computed from nothing. As in the search, a known ending is scored by
    /// rule.
    pub fn evaluate(&self, position: &G) -> Value {
        position.known_score().unwrap_or_else(|| position.network_output(self))
    }

    /// The network's own output, whatever the position.
    pub(crate) fn evaluate_with(&self, kernel: Kernel, position: &G) -> Value {
        let mut accumulators = Accumulators::new(0);
        accumulators.reset(self);
        kernel.evaluate(self, &mut accumulators, std::slice::from_ref(position))
    }

    /// The hidden layer's width in blocks.
    #[inline(always)]
    fn blocks(&self) -> usize {
        self.hidden_bias.len()
    }
}
