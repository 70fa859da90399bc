//! The network in floating point, with its gradient.
//!
//! Only the rows of a position's pieces are touched, so a position costs a few hundred vector operations. The loops
//! run over fixed-size arrays and are inlined into [`Kernel::run`](riverrook_engine::network::Kernel::run), which
//! compiles them for the processor's widest vectors.

use fastrand::Rng;
use riverrook_engine::network::{
    HIDDEN_ONE, LANES, MAX_OUTPUT_WEIGHT, OUTPUT_ONE, Scale, UNITS_PER_LOGIT, Weights, bucket,
};

use super::sample::Features;

/// The largest weight that quantises without clipping.
pub(super) const MAX_WEIGHT: f32 = MAX_OUTPUT_WEIGHT as f32 / OUTPUT_ONE as f32;

#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct Chunk(pub [f32; LANES]);

impl Chunk {
    pub const ZERO: Self = Self([0.0; LANES]);

    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        for lane in 0..LANES {
            self.0[lane] += other.0[lane];
        }
    }

    /// Adds by halves, which vectorises where a running sum may not be reordered.
    #[inline(always)]
    fn sum(mut self) -> f32 {
        let mut half = LANES / 2;
        while half > 0 {
            for lane in 0..half {
                self.0[lane] += self.0[lane + half];
            }
            half /= 2;
        }
        self.0[0]
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    pub inputs: usize,
    /// The hidden layer's width in chunks.
    pub chunks: usize,
    pub buckets: usize,
}

/// One number for each parameter of the network: the parameters themselves, a gradient, or an optimiser's moments.
#[derive(Clone, Debug)]
pub(super) struct Model {
    shape: Shape,
    /// A row for each input, and last the bias.
    hidden: Vec<Chunk>,
    output: Vec<Chunk>,
    /// The direct weight of each input, and then the bias of each bucket, in logits.
    linear: Vec<Chunk>,
}

impl Model {
    pub fn zeros(shape: Shape) -> Self {
        Self {
            shape,
            hidden: vec![Chunk::ZERO; (shape.inputs + 1) * shape.chunks],
            output: vec![Chunk::ZERO; shape.buckets * 2 * shape.chunks],
            linear: vec![Chunk::ZERO; (shape.inputs + shape.buckets).div_ceil(LANES)],
        }
    }

    /// Starts from a network that is no wider. Neurons that it lacks or does not use start small and random.
    pub fn grown_from(weights: &Weights, shape: Shape, rng: &mut Rng) -> Self {
        let mut model = Self::zeros(shape);
        let (old_width, old_buckets) = (weights.hidden_bias.len(), weights.output_bias.len());
        let old_bucket = |bucket| (2 * bucket + 1) * old_buckets / (2 * shape.buckets);
        let mut random = |size: f32| size * (2.0 * rng.f32() - 1.0);
        for neuron in 0..shape.chunks * LANES {
            let used = neuron < old_width && weights.output[neuron..].iter().step_by(old_width).any(|&w| w != 0);
            let at = |row: usize| row * shape.chunks * LANES + neuron;
            for row in 0..=shape.inputs {
                let old = || *weights.hidden.get(row * old_width + neuron).unwrap_or(&weights.hidden_bias[neuron]);
                let fresh = if row == shape.inputs { 0.3 } else { random(0.03) };
                *number(&mut model.hidden, at(row)) =
                    if used { f32::from(old()) / f32::from(HIDDEN_ONE) } else { fresh };
            }
            let fresh = random(0.05);
            for row in 0..2 * shape.buckets {
                let old = || f32::from(weights.output[(2 * old_bucket(row / 2) + row % 2) * old_width + neuron]);
                *number(&mut model.output, at(row)) =
                    if used { old() / f32::from(OUTPUT_ONE) } else { [fresh, -fresh][row % 2] };
            }
        }
        let biases = (0..shape.buckets).map(|bucket| &weights.output_bias[old_bucket(bucket)]);
        for (index, &units) in weights.direct.iter().chain(biases).enumerate() {
            *number(&mut model.linear, index) = f32::from(units) / UNITS_PER_LOGIT as f32;
        }
        model
    }

    pub fn quantised(&self, scale: Scale) -> Weights {
        let rounded = |chunks: &[Chunk], one: f32| -> Vec<i16> {
            chunks.iter().flat_map(|chunk| chunk.0).map(|weight| (weight * one).round() as i16).collect()
        };
        let (rows, bias) = self.hidden.split_at(self.shape.inputs * self.shape.chunks);
        let linear = rounded(&self.linear, UNITS_PER_LOGIT as f32);
        Weights {
            scale,
            hidden: rounded(rows, HIDDEN_ONE.into()),
            hidden_bias: rounded(bias, HIDDEN_ONE.into()),
            output: rounded(&self.output, OUTPUT_ONE.into()),
            output_bias: linear[self.shape.inputs..][..self.shape.buckets].into(),
            direct: linear[..self.shape.inputs].into(),
        }
    }

    /// The hidden layer, the output layer and the linear part.
    pub fn parts(&self) -> [&[Chunk]; 3] {
        [&self.hidden, &self.output, &self.linear]
    }

    pub fn parts_mut(&mut self) -> [&mut [Chunk]; 3] {
        [&mut self.hidden, &mut self.output, &mut self.linear]
    }

    /// Room for both views' clipped accumulators, which the backward pass needs again.
    pub fn activations(&self) -> Vec<Chunk> {
        vec![Chunk::ZERO; 2 * self.shape.chunks]
    }

    /// The output in logits.
    #[inline(always)]
    pub fn forward(&self, features: &Features, activations: &mut [Chunk]) -> f32 {
        let Shape { inputs, chunks, buckets } = self.shape;
        let bucket = bucket(features.pieces, buckets);
        let linear = |index: usize| self.linear[index / LANES].0[index % LANES];
        let (mut products, mut direct) = (Chunk::ZERO, [0.0; 2]);
        for view in 0..2 {
            for chunk in 0..chunks {
                let mut sum = self.hidden[inputs * chunks + chunk];
                for &input in features.of_view(view) {
                    sum.add(&self.hidden[usize::from(input) * chunks + chunk]);
                }
                let weights = &self.output[(2 * bucket + view) * chunks + chunk];
                for lane in 0..LANES {
                    sum.0[lane] = sum.0[lane].clamp(0.0, 1.0);
                    products.0[lane] += sum.0[lane] * sum.0[lane] * weights.0[lane];
                }
                activations[view * chunks + chunk] = sum;
            }
            direct[view] = features.of_view(view).iter().map(|&input| linear(input.into())).sum();
        }
        products.sum() + (direct[0] - direct[1]) / 2.0 + linear(inputs + bucket)
    }

    /// Adds one position's share to `gradient`. `slope` is the derivative of the loss by the output.
    #[inline(always)]
    pub fn backward(&self, features: &Features, activations: &[Chunk], slope: f32, gradient: &mut Self) {
        let Shape { inputs, chunks, buckets } = self.shape;
        let bucket = bucket(features.pieces, buckets);
        *number(&mut gradient.linear, inputs + bucket) += slope;
        for view in 0..2 {
            for chunk in 0..chunks {
                let (clipped, row) = (activations[view * chunks + chunk].0, (2 * bucket + view) * chunks + chunk);
                let (mut by_sum, mut by_weight) = (self.output[row], Chunk::ZERO);
                for (lane, clipped) in clipped.into_iter().enumerate() {
                    by_weight.0[lane] = slope * clipped * clipped;
                    by_sum.0[lane] *= 2.0 * slope * if clipped < 1.0 { clipped } else { 0.0 };
                }
                gradient.output[row].add(&by_weight);
                gradient.hidden[inputs * chunks + chunk].add(&by_sum);
                for &input in features.of_view(view) {
                    gradient.hidden[usize::from(input) * chunks + chunk].add(&by_sum);
                }
            }
            for &input in features.of_view(view) {
                *number(&mut gradient.linear, input.into()) += [0.5, -0.5][view] * slope;
            }
        }
    }
}

#[inline(always)]
fn number(chunks: &mut [Chunk], index: usize) -> &mut f32 {
    &mut chunks[index / LANES].0[index % LANES]
}
