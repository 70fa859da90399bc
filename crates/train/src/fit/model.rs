//! The network in floating point, with its gradient.
//!
//! Only the rows of a position's inputs are touched. The loops run along whole rows and are inlined into
//! [`Kernel::run`](riverrook_engine::network::Kernel::run), which compiles them for the processor's widest vectors.

use std::ops::Range;

use fastrand::Rng;
use riverrook_engine::Pages;
use riverrook_engine::network::{HIDDEN_ONE, Inputs, LANES, OUTPUT_ONE, Scale, UNITS_PER_LOGIT, Weights, bucket};

use super::features::Features;
use super::whitening::Whitening;

#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    pub inputs: usize,
    /// The inputs of a plane, which is also the number of direct weights.
    pub per_plane: usize,
    numbering: &'static Inputs,
    pub width: usize,
    buckets: usize,
}

impl Shape {
    pub fn new(inputs: &'static Inputs, width: usize, buckets: usize) -> Self {
        Self { inputs: inputs.count(), per_plane: inputs.per_plane(), numbering: inputs, width, buckets }
    }

    /// The places of a row's numbers.
    #[inline(always)]
    pub fn row(&self, row: usize) -> Range<usize> {
        row * self.width..(row + 1) * self.width
    }

    /// The members of each [family](Inputs::family), with the row for what they have in common.
    pub fn families(self) -> impl Iterator<Item = (usize, Range<usize>)> {
        (0..Inputs::FAMILIES).map(move |number| (self.inputs + 1 + number, self.numbering.family(number)))
    }
}

/// One number for each parameter of the network: the parameters themselves, a gradient, or an optimiser's moments.
#[derive(Debug)]
pub(super) struct Model {
    pub shape: Shape,
    /// A row for each input, one for the bias, and one for each family. An input's row includes its family's.
    pub hidden: Pages<f32>,
    pub output: Pages<f32>,
    /// The direct weights, and then the bias of each bucket, in logits.
    pub linear: Pages<f32>,
}

/// In the order of [`Model::parts`].
#[derive(Clone, Copy)]
pub(super) enum Part {
    Hidden,
    Output,
    Linear,
}

impl Clone for Model {
    fn clone(&self) -> Self {
        let mut model = Self::zeros(self.shape);
        model.parts_mut().into_iter().zip(self.parts()).for_each(|(copy, part)| copy.copy_from_slice(part));
        model
    }
}

impl Model {
    pub fn zeros(shape: Shape) -> Self {
        Self {
            shape,
            hidden: Pages::zeroed((shape.inputs + 1 + Inputs::FAMILIES) * shape.width),
            output: Pages::zeroed(shape.buckets * 2 * shape.width),
            linear: Pages::zeroed(shape.per_plane + shape.buckets),
        }
    }

    /// Starts from a network that is no wider. More neurons come from splitting its own, and those that it does not use
    /// start small and random.
    pub fn grown_from(weights: &Weights, shape: Shape, rng: &mut Rng) -> Self {
        let mut model = Self::zeros(shape);
        let (old_width, old_buckets) = (weights.hidden_bias.len(), weights.output_bias.len());
        let old_bucket = |bucket| (2 * bucket + 1) * old_buckets / (2 * shape.buckets);
        for neuron in 0..shape.width {
            let parent = neuron % old_width;
            let used = weights.output[parent..].iter().step_by(old_width).any(|&weight| weight != 0);
            if used && parent != neuron {
                model.split(parent, neuron, rng);
                continue;
            }
            let mut random = |size: f32| size * (2.0 * rng.f32() - 1.0);
            for row in 0..=shape.inputs {
                let old =
                    || weights.hidden.get(row * old_width + neuron).map_or(weights.hidden_bias[neuron], |&w| w.into());
                model.hidden[row * shape.width + neuron] = match row {
                    _ if used => f32::from(old()) / f32::from(HIDDEN_ONE),
                    _ if row == shape.inputs => 0.3,
                    _ if row < shape.per_plane => random(0.03),
                    _ => 0.0,
                };
            }
            let fresh = random(0.05);
            for row in 0..2 * shape.buckets {
                let old = || f32::from(weights.output[(2 * old_bucket(row / 2) + row % 2) * old_width + neuron]);
                model.output[row * shape.width + neuron] =
                    if used { old() / f32::from(OUTPUT_ONE) } else { [fresh, -fresh][row % 2] };
            }
        }
        for (family, members) in shape.families() {
            let mut sum = vec![0.0; shape.width];
            members.clone().for_each(|member| add(&mut sum, &model.hidden[shape.row(member)]));
            let means = sum.into_iter().map(|sum| sum / members.len().max(1) as f32);
            model.hidden[shape.row(family)].iter_mut().zip(means).for_each(|(shared, mean)| *shared = mean);
        }
        let biases = (0..shape.buckets).map(|bucket| &weights.output_bias[old_bucket(bucket)]);
        for (weight, &units) in model.linear.iter_mut().zip(weights.direct.iter().chain(biases)) {
            *weight = f32::from(units) / UNITS_PER_LOGIT as f32;
        }
        model
    }

    /// Makes `twin` a copy of `parent`, and divides the output weights between them, so that the output stays the same.
    /// The shares are unequal, or the two would learn alike for ever. A random neuron would be silenced before it had
    /// learnt anything that the others do not know.
    fn split(&mut self, parent: usize, twin: usize, rng: &mut Rng) {
        let width = self.shape.width;
        self.hidden.chunks_exact_mut(width).for_each(|row| row[twin] = row[parent]);
        let sizes = self.output.chunks_exact(width).map(|row| row[parent].abs());
        let usual_size = sizes.sum::<f32>() / (2 * self.shape.buckets) as f32;
        for row in self.output.chunks_exact_mut(width) {
            row[twin] = row[parent].midpoint(if rng.bool() { usual_size } else { -usual_size });
            row[parent] -= row[twin];
        }
    }

    /// The model whose output is `factor` times this one's.
    pub fn amplified(mut self, factor: f32) -> Self {
        self.output.iter_mut().chain(self.linear.iter_mut()).for_each(|weight| *weight *= factor);
        self
    }

    pub fn quantised(&self, scale: Scale, whitening: Option<&Whitening>) -> Weights {
        let rounded = |weights: &[f32], one: f32| weights.iter().map(|weight| (weight * one).round() as i16).collect();
        let bias = self.shape.row(self.shape.inputs);
        let (direct, output_bias) = self.linear.split_at(self.shape.per_plane);
        let mut hidden = Vec::from_iter(self.hidden[..bias.start].iter().map(|weight| weight * f32::from(HIDDEN_ONE)));
        if let Some(whitening) = whitening {
            whitening.round(&mut hidden);
        }
        Weights {
            scale,
            hidden: hidden.into_iter().map(|weight| weight.round() as i8).collect(),
            hidden_bias: rounded(&self.hidden[bias], HIDDEN_ONE.into()),
            output: rounded(&self.output, OUTPUT_ONE.into()),
            output_bias: rounded(output_bias, UNITS_PER_LOGIT as f32),
            direct: rounded(direct, UNITS_PER_LOGIT as f32),
        }
    }

    pub fn parts(&self) -> [&[f32]; 3] {
        [&self.hidden, &self.output, &self.linear]
    }

    /// All the numbers, part after part.
    pub fn numbers(&self) -> Vec<f32> {
        self.parts().concat()
    }

    pub fn set_numbers(&mut self, mut numbers: &[f32]) {
        for part in self.parts_mut() {
            part.copy_from_slice(numbers.split_off(..part.len()).expect("the shapes are the same"));
        }
    }

    #[inline(always)]
    pub fn parts_mut(&mut self) -> [&mut [f32]; 3] {
        [&mut self.hidden, &mut self.output, &mut self.linear]
    }

    /// Room for both views' clipped accumulators, which the backward pass needs again.
    pub fn activations(&self) -> Pages<f32> {
        Pages::zeroed(2 * self.shape.width)
    }

    /// The output in logits.
    #[inline(always)]
    pub fn forward(&self, features: &Features, activations: &mut [f32]) -> f32 {
        let (shape, hidden) = (&self.shape, &*self.hidden);
        let bucket = bucket(features.pieces, shape.buckets);
        let mut direct = [0.0; 2];
        for (view, sums) in activations.chunks_exact_mut(shape.width).enumerate() {
            sums.copy_from_slice(&hidden[shape.row(shape.inputs)]);
            // Four rows at a time, which keeps more of them on their way from memory.
            let (fours, rest) = features.of_view(view).as_chunks::<4>();
            for inputs in fours {
                let row = |at: usize| &hidden[shape.row(inputs[at].into())];
                for ((((sum, a), b), c), d) in sums.iter_mut().zip(row(0)).zip(row(1)).zip(row(2)).zip(row(3)) {
                    *sum += (a + b) + (c + d);
                }
            }
            for &input in rest {
                add(sums, &hidden[shape.row(input.into())]);
            }
            direct[view] = features.of_pieces(view).iter().map(|&input| self.linear[usize::from(input)]).sum();
        }
        for value in activations.iter_mut() {
            *value = value.clamp(0.0, 1.0);
        }
        weigh(activations, &self.output[2 * bucket * shape.width..])
            + (direct[0] - direct[1]) / 2.0
            + self.linear[shape.per_plane + bucket]
    }

    /// Adds one position's share to `gradient`, and turns `activations` into the loss's derivatives by the neurons.
    /// `slope` is its derivative by the output.
    #[inline(always)]
    pub fn backward(&self, features: &Features, activations: &mut [f32], slope: f32, gradient: &mut Self) {
        let (shape, hidden) = (&self.shape, &mut *gradient.hidden);
        let bucket = bucket(features.pieces, shape.buckets);
        gradient.linear[shape.per_plane + bucket] += slope;
        for (view, values) in activations.chunks_exact_mut(shape.width).enumerate() {
            let row = shape.row(2 * bucket + view);
            let weights = self.output[row.clone()].iter().zip(&mut gradient.output[row]);
            for (value, (weight, by_weight)) in values.iter_mut().zip(weights) {
                *by_weight += slope * *value * *value;
                *value = 2.0 * slope * weight * if *value < 1.0 { *value } else { 0.0 };
            }
            add(&mut hidden[shape.row(shape.inputs)], values);
            for &input in features.of_view(view) {
                add(&mut hidden[shape.row(input.into())], values);
            }
            for &input in features.of_pieces(view) {
                gradient.linear[usize::from(input)] += [0.5, -0.5][view] * slope;
            }
        }
    }
}

#[inline(always)]
pub(super) fn add(sums: &mut [f32], terms: &[f32]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += term;
    }
}

/// The sum of `value² × weight`. It runs in lanes, since the compiler may not reorder a single running sum.
#[inline(always)]
fn weigh(values: &[f32], weights: &[f32]) -> f32 {
    let mut sums = [0.0; LANES];
    for (values, weights) in values.as_chunks::<LANES>().0.iter().zip(weights.as_chunks::<LANES>().0) {
        for lane in 0..LANES {
            sums[lane] += values[lane] * values[lane] * weights[lane];
        }
    }
    sums.iter().sum()
}
