//! AdamW: each parameter steps by its average gradient over that gradient's average size, and decays toward zero.
//!
//! Most of what a mark means is the same on every square, and most squares see it rarely. So each family of inputs
//! learns one row together, and a member's own row learns only how it differs from that.

use riverrook_rules::Piece;

use crate::machine::square_root;

const MOMENTUM: f32 = 0.9;
const SIZE_MEMORY: f32 = 0.999;
/// Gradients are sums over a batch, so this is far below any real one. Adding it to each also keeps the averages of
/// unused inputs from decaying into subnormal numbers, which are slow.
const EPSILON: f32 = 1e-9;

/// How one kind of parameter moves in a step.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Rule {
    stride: f32,
    /// The share of a weight that survives decay.
    kept: f32,
    limit: f32,
}

impl Rule {
    fn times(self, factor: f32) -> Self {
        Self { stride: factor * self.stride, ..self }
    }

    /// Moves a weight against its `slope`, and returns it.
    #[inline(always)]
    pub fn advance(self, weight: f32, slope: f32, mean: &mut f32, mean_square: &mut f32) -> f32 {
        let slope = slope + EPSILON * EPSILON;
        *mean += (1.0 - MOMENTUM) * (slope - *mean);
        *mean_square += (1.0 - SIZE_MEMORY) * (slope * slope + EPSILON - *mean_square);
        let moved = weight * self.kept - self.stride * *mean / square_root(*mean_square);
        moved.max(-self.limit).min(self.limit)
    }

    /// What to add to a member that has moved by this rule, so that it follows its family and decays toward it.
    #[inline(always)]
    pub fn shift(self, family_before: f32, family_after: f32) -> f32 {
        family_after - family_before * self.kept
    }
}

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Rules {
    /// For the hidden biases and the output weights.
    pub layer: Rule,
    pub family: Rule,
    piece: Rule,
    mark: Rule,
    /// For the direct weights and the output biases.
    pub linear: Rule,
}

impl Rules {
    /// For step number `step`, counted from 1.
    #[cfg(not(target_arch = "nvptx64"))]
    pub fn new(step: usize, rate: f32, decay: f32) -> Self {
        use riverrook_knowledge::units::{HIDDEN_ONE, MAX_OUTPUT_WEIGHT, OUTPUT_ONE};

        /// The largest weights that quantise without clipping: in an input's row, and in the other rows.
        const MAX_INPUT_WEIGHT: f32 = i8::MAX as f32 / HIDDEN_ONE as f32;
        const MAX_WEIGHT: f32 = MAX_OUTPUT_WEIGHT as f32 / OUTPUT_ONE as f32;
        /// The linear part holds whole piece values, so it neither decays nor shares the layers' limit.
        const MAX_LINEAR_WEIGHT: f32 = 40.0;
        /// What a mark learns of one square comes this much slower, and decays this much faster. It would memorise games.
        const MARK_RATE: f32 = 0.3;
        const MARK_DECAY: f32 = 10.0;

        // The averages start at zero, and are too small by these factors until they have warmed up.
        let warmth = |memory: f32| 1.0 - memory.powf(step as f32);
        let stride = rate * warmth(SIZE_MEMORY).sqrt() / warmth(MOMENTUM);
        let layer = Rule { stride, kept: 1.0 - rate * decay, limit: MAX_WEIGHT };
        let piece = Rule { limit: MAX_INPUT_WEIGHT, ..layer };
        let mark = Rule { stride: stride * MARK_RATE, kept: layer.kept.powf(MARK_DECAY), ..piece };
        Self { layer, family: piece, piece, mark, linear: Rule { kept: 1.0, limit: MAX_LINEAR_WEIGHT, ..layer } }
    }

    /// For a network that is already good. Its inputs have learnt what they share, and its few output weights are the
    /// ones that noisy labels can still tell most about.
    pub fn refining(self) -> Self {
        let Self { layer, family, piece, mark, linear } = self;
        Self {
            layer: layer.times(4.0),
            family: family.times(0.5),
            piece,
            mark: mark.times(1.4),
            linear: linear.times(0.5),
        }
    }

    /// For labels that are mostly results. All of a game's positions have the same one, so only weights that many games
    /// share can learn from it. The model's output has been multiplied by `sharpness`, and its limit is too.
    pub fn for_results(self, sharpness: f32) -> Self {
        let Self { layer, family, piece, mark, linear } = self;
        Self {
            layer: Rule { limit: sharpness * layer.limit, ..layer.times(2.0) },
            family: family.times(0.5),
            piece: piece.times(0.15),
            mark: mark.times(0.0),
            linear: linear.times(2.0),
        }
    }

    #[inline(always)]
    pub fn for_members(&self, family: usize) -> Rule {
        if family < Piece::COUNT { self.piece } else { self.mark }
    }
}
