//! A network's neurons are far from independent: a few combinations of them carry most of every gradient. Plain steps
//! fit those to the noise in the labels, and hardly move the rest. Multiplying each input's gradient by the inverse of
//! the neurons' covariance evens that out, as one half of K-FAC does (Martens and Grosse, 2015).

use riverrook_engine::EngineGame;
use riverrook_kernels::fit::Sample;
use riverrook_kernels::sigmoid;

use super::dataset::some_of;
use super::features::Features;
use super::model::Model;

const MOST_SAMPLES: usize = 20_000;
/// Added to each variance, as a share of their mean, so that combinations that never matter are not blown up.
const DAMPING: f32 = 0.07;

#[derive(Debug)]
pub(super) struct Whitening {
    width: usize,
    /// The inverse of the covariance, row after row.
    pub matrix: Vec<f32>,
}

impl Whitening {
    /// From the slopes of the expected result by the neurons, at some of the `samples`.
    pub fn measure<G: EngineGame>(model: &Model, samples: &[Sample]) -> Self {
        let width = model.shape.width;
        let (mut features, mut slopes, mut unused) = (Features::NONE, model.activations(), Model::zeros(model.shape));
        let mut covariance = vec![0.0; width * width];
        for sample in some_of(samples, MOST_SAMPLES) {
            features.list::<G>(G::inputs(), sample, sample.pieces(), false);
            let expected = sigmoid(model.forward(&features, &mut slopes));
            model.backward(&features, &mut slopes, expected * (1.0 - expected), &mut unused);
            for view in slopes.chunks_exact(width) {
                covariance.chunks_exact_mut(width).zip(view).for_each(|(row, &slope)| add_times(row, slope, view));
            }
        }
        Self::of_covariance(covariance, width)
    }

    fn of_covariance(mut matrix: Vec<f32>, width: usize) -> Self {
        let mean_variance = matrix.iter().step_by(width + 1).sum::<f32>() / width as f32 + f32::MIN_POSITIVE;
        matrix.iter_mut().for_each(|covariance| *covariance /= mean_variance);
        matrix.iter_mut().step_by(width + 1).for_each(|variance| *variance += DAMPING);
        invert(&mut matrix, width);
        Self { width, matrix }
    }

    /// Multiplies each of the `rows` by the matrix.
    #[inline(always)]
    pub fn apply(&self, rows: &mut [f32]) {
        let mut plain = vec![0.0; self.width];
        for row in rows.chunks_exact_mut(self.width) {
            plain.copy_from_slice(row);
            row.fill(0.0);
            for (&slope, shares) in plain.iter().zip(self.matrix.chunks_exact(self.width)) {
                add_times(row, slope, shares);
            }
        }
    }

    /// Rounds `rows` of weights to whole numbers, neuron by neuron. Each error is made up for by the neurons that
    /// are still to be rounded, as far as they can stand in for that one (GPTQ: Frantar and others, 2022).
    pub fn round(&self, rows: &mut [f32]) {
        let (width, mut matrix) = (self.width, self.matrix.clone());
        for neuron in 0..width {
            let (done, to_come) = matrix.split_at_mut((neuron + 1) * width);
            let pivot = &done[neuron * (width + 1)..];
            let lower = |row: &mut [f32], by: f32| add_times(&mut row[neuron..], -by / pivot[0], pivot);
            rows.chunks_exact_mut(width).for_each(|row| lower(row, row[neuron] - row[neuron].round()));
            to_come.chunks_exact_mut(width).for_each(|row| lower(row, row[neuron]));
        }
    }
}

#[inline(always)]
fn add_times(sums: &mut [f32], factor: f32, terms: &[f32]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += factor * term;
    }
}

/// Gauss-Jordan elimination in place. A damped covariance is positive definite, so no rows need swapping.
fn invert(matrix: &mut [f32], width: usize) {
    for column in 0..width {
        let mut pivot = matrix[column * width..][..width].to_vec();
        let size = std::mem::replace(&mut pivot[column], 1.0);
        pivot.iter_mut().for_each(|number| *number /= size);
        for row in matrix.chunks_exact_mut(width) {
            let factor = std::mem::take(&mut row[column]);
            add_times(row, -factor, &pivot);
        }
        matrix[column * width..][..width].copy_from_slice(&pivot);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Of two neurons that always move together, and a third on its own.
    const TWINS: [f32; 9] = [1.0, 1.0, 0.0, 1.0, 1.0, 0.0, 0.0, 0.0, 1.0];

    #[test]
    fn what_neurons_share_is_scaled_down_and_what_sets_them_apart_up() {
        let mut rows = [1.0, 1.0, 0.0, 1.0, -1.0, 0.0, 0.0, 0.0, 1.0];
        let wanted = [2.0, 0.0, 1.0].into_iter().zip(rows.chunks(3));
        let wanted =
            Vec::from_iter(wanted.flat_map(|(variance, row)| row.iter().map(move |x| x / (variance + DAMPING))));
        Whitening::of_covariance(TWINS.into(), 3).apply(&mut rows);
        assert!(rows.iter().zip(&wanted).all(|(got, wanted)| (got - wanted).abs() < 1e-4), "{rows:?} {wanted:?}");
    }

    #[test]
    fn a_twin_makes_up_for_what_rounding_took() {
        let mut row = [0.4, 0.4, 0.4];
        Whitening::of_covariance(TWINS.into(), 3).round(&mut row);
        assert!(row.iter().zip([0.0, 1.0, 0.0]).all(|(got, wanted)| (got - wanted).abs() < 1e-6), "{row:?}");
    }
}
