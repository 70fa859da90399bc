//! AdamW: each parameter steps by its average gradient over that gradient's average size, and decays toward zero.

use riverrook_engine::network::LANES;

use super::model::{Chunk, MAX_WEIGHT, Model, Shape};

const MOMENTUM: f32 = 0.9;
const SIZE_MEMORY: f32 = 0.999;
/// Gradients are sums over a batch, so this is far below any real one. Adding it to each also keeps the averages of
/// unused inputs from decaying into subnormal numbers, which are slow.
const EPSILON: f32 = 1e-9;
/// The linear part holds whole piece values, so it neither decays nor shares the layers' limit.
const MAX_LINEAR_WEIGHT: f32 = 40.0;

#[derive(Debug)]
pub(super) struct Optimiser {
    pub mean: Model,
    pub mean_square: Model,
}

impl Optimiser {
    pub fn new(shape: Shape) -> Self {
        Self { mean: Model::zeros(shape), mean_square: Model::zeros(shape) }
    }

    /// Takes step number `step`, counted from 1, along the sum of `gradients`, and zeroes them.
    #[inline(always)]
    pub fn step(&mut self, model: &mut Model, gradients: &mut [Model], step: usize, rate: f32, decay: f32) {
        // The averages start at zero, and are too small by these factors until they have warmed up.
        let warmth = |memory: f32| 1.0 - memory.powf(step as f32);
        let stride = rate * warmth(SIZE_MEMORY).sqrt() / warmth(MOMENTUM);
        let rules = [(1.0 - rate * decay, MAX_WEIGHT), (1.0 - rate * decay, MAX_WEIGHT), (1.0, MAX_LINEAR_WEIGHT)];
        let parts = model.parts_mut().into_iter().zip(self.mean.parts_mut()).zip(self.mean_square.parts_mut());
        for (part, ((weights, means), mean_squares)) in parts.enumerate() {
            let (kept, limit) = rules[part];
            for (index, ((weight, mean), mean_square)) in weights.iter_mut().zip(means).zip(mean_squares).enumerate() {
                let mut slope = Chunk([EPSILON * EPSILON; LANES]);
                for gradient in gradients.iter_mut() {
                    slope.add(&std::mem::replace(&mut gradient.parts_mut()[part][index], Chunk::ZERO));
                }
                for (lane, slope) in slope.0.into_iter().enumerate() {
                    mean.0[lane] += (1.0 - MOMENTUM) * (slope - mean.0[lane]);
                    mean_square.0[lane] += (1.0 - SIZE_MEMORY) * (slope * slope + EPSILON - mean_square.0[lane]);
                    let moved = weight.0[lane] * kept - stride * mean.0[lane] / mean_square.0[lane].sqrt();
                    weight.0[lane] = moved.clamp(-limit, limit);
                }
            }
        }
    }
}
