//! AdamW: each parameter steps by its average gradient over that gradient's average size, and decays toward zero.
//!
//! Most of what a mark means is the same on every square, and most squares see it rarely. So each family of inputs
//! learns one row together, and a member's own row learns only how it differs from that.

use std::ops::Range;

use super::model::{MAX_INPUT_WEIGHT, MAX_WEIGHT, Model, Part, Shape, add};

const MOMENTUM: f32 = 0.9;
const SIZE_MEMORY: f32 = 0.999;
/// Gradients are sums over a batch, so this is far below any real one. Adding it to each also keeps the averages of
/// unused inputs from decaying into subnormal numbers, which are slow.
const EPSILON: f32 = 1e-9;
/// The linear part holds whole piece values, so it neither decays nor shares the layers' limit.
const MAX_LINEAR_WEIGHT: f32 = 40.0;
/// What a mark learns of one square comes this much slower, and decays this much faster. It would memorise games.
const MARK_RATE: f32 = 0.3;
const MARK_DECAY: f32 = 10.0;

#[derive(Debug)]
pub(super) struct Optimiser {
    pub mean: Model,
    pub mean_square: Model,
}

/// How one kind of parameter moves in a step.
#[derive(Clone, Copy)]
struct Rule {
    stride: f32,
    /// The share of a weight that survives decay.
    kept: f32,
    limit: f32,
}

impl Optimiser {
    pub fn new(shape: Shape) -> Self {
        Self { mean: Model::zeros(shape), mean_square: Model::zeros(shape) }
    }

    /// Takes step number `step`, counted from 1, along the sum of `gradients`, and zeroes them.
    #[inline(always)]
    pub fn step(&mut self, model: &mut Model, gradients: &mut [Model], step: usize, rate: f32, decay: f32) {
        let (gradient, others) = gradients.split_first_mut().expect("there is always one thread");
        for other in others {
            for (sums, terms) in gradient.parts_mut().into_iter().zip(other.parts_mut()) {
                add(sums, terms);
                terms.fill(0.0);
            }
        }

        // The averages start at zero, and are too small by these factors until they have warmed up.
        let warmth = |memory: f32| 1.0 - memory.powf(step as f32);
        let stride = rate * warmth(SIZE_MEMORY).sqrt() / warmth(MOMENTUM);
        let layer = Rule { stride, kept: 1.0 - rate * decay, limit: MAX_WEIGHT };
        let input = Rule { limit: MAX_INPUT_WEIGHT, ..layer };
        let mark = Rule { stride: stride * MARK_RATE, kept: layer.kept.powf(MARK_DECAY), ..input };
        let linear = Rule { kept: 1.0, limit: MAX_LINEAR_WEIGHT, ..layer };

        let shape = model.shape;
        let (mut slope, mut shift) = (vec![0.0; shape.width], vec![0.0; shape.width]);
        for (family, members) in shape.families() {
            slope.fill(0.0);
            for member in members.clone() {
                add(&mut slope, &gradient.hidden[shape.row(member)]);
            }
            gradient.hidden[shape.row(family)].copy_from_slice(&slope);
            shift.copy_from_slice(&model.hidden[shape.row(family)]);
            self.advance(input, Part::Hidden, shape.row(family), model, gradient);

            // A member follows its family, and decays toward it.
            let rule = if members.start < shape.per_plane { input } else { mark };
            for (shift, new) in shift.iter_mut().zip(&model.hidden[shape.row(family)]) {
                *shift = new - *shift * rule.kept;
            }
            for member in members {
                self.advance(rule, Part::Hidden, shape.row(member), model, gradient);
                add(&mut model.hidden[shape.row(member)], &shift);
            }
        }
        self.advance(layer, Part::Hidden, shape.row(shape.inputs), model, gradient);
        self.advance(layer, Part::Output, 0..model.output.len(), model, gradient);
        self.advance(linear, Part::Linear, 0..model.linear.len(), model, gradient);
    }

    #[inline(always)]
    fn advance(&mut self, rule: Rule, part: Part, places: Range<usize>, model: &mut Model, gradient: &mut Model) {
        let [weights, slopes, means, mean_squares] =
            [model, gradient, &mut self.mean, &mut self.mean_square].map(|numbers| {
                &mut numbers.parts_mut().into_iter().nth(part as usize).expect("it is listed")[places.clone()]
            });
        for (((weight, slope), mean), mean_square) in weights.iter_mut().zip(slopes).zip(means).zip(mean_squares) {
            let slope = std::mem::take(slope) + EPSILON * EPSILON;
            *mean += (1.0 - MOMENTUM) * (slope - *mean);
            *mean_square += (1.0 - SIZE_MEMORY) * (slope * slope + EPSILON - *mean_square);
            let moved = *weight * rule.kept - rule.stride * *mean / mean_square.sqrt();
            *weight = moved.max(-rule.limit).min(rule.limit);
        }
    }
}
