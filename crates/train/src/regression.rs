//! Logistic regression with a few terms.

use riverrook_kernels::sigmoid;

const NEWTON_STEPS: usize = 12;

/// The weights that make `sigmoid(weights · terms)` the likeliest chance of each outcome, which is from 0 to 1. Cases
/// that do not settle them give numbers that are huge or not finite.
pub(crate) fn logistic<const N: usize>(cases: impl Iterator<Item = ([f32; N], f32)> + Clone) -> [f32; N] {
    let mut weights = [0.0; N];
    for _ in 0..NEWTON_STEPS {
        let (mut slope, mut curvature) = ([0.0; N], [[0.0; N]; N]);
        for (terms, outcome) in cases.clone() {
            let chance = sigmoid(terms.iter().zip(weights).map(|(term, weight)| term * weight).sum());
            for (row, term) in terms.into_iter().enumerate() {
                slope[row] += f64::from((outcome - chance) * term);
                for (sum, other) in curvature[row].iter_mut().zip(terms) {
                    *sum += f64::from(chance * (1.0 - chance) * term * other);
                }
            }
        }
        weights.iter_mut().zip(solve(curvature, slope)).for_each(|(weight, step)| *weight += step as f32);
    }
    weights
}

/// Gauss-Jordan elimination. A curvature is positive definite, so it needs no pivoting.
fn solve<const N: usize>(mut matrix: [[f64; N]; N], mut totals: [f64; N]) -> [f64; N] {
    for pivot in 0..N {
        for row in (0..N).filter(|&row| row != pivot) {
            let factor = matrix[row][pivot] / matrix[pivot][pivot];
            matrix[row] = std::array::from_fn(|column| matrix[row][column] - factor * matrix[pivot][column]);
            totals[row] -= factor * totals[pivot];
        }
    }
    std::array::from_fn(|row| totals[row] / matrix[row][row])
}
