//! Measures what a trained network's units mean: in centipawns, and in chances to win.

use riverrook_engine::EngineGame;
use riverrook_engine::network::{Scale, UNITS_PER_LOGIT};
use riverrook_rules::Role;

use super::model::Model;
use super::sample::{Features, Sample};
use super::sigmoid;

const MOST_SAMPLES: usize = 50_000;
/// Positions within this many logits of zero count as level.
const LEVEL: f32 = 0.5;
const NEWTON_STEPS: usize = 12;

pub(super) fn measure<G: EngineGame>(model: &Model, samples: &[Sample]) -> Scale {
    let (mut features, mut activations) = (Features::NONE, model.activations());
    let (mut outcomes, mut knight_worths) = (Vec::new(), Vec::new());
    for sample in samples.iter().step_by(samples.len().div_ceil(MOST_SAMPLES)) {
        let mut output_without = |missing| {
            let pieces = sample.pieces().filter(|&placed| Some(placed) != missing);
            sample.features::<G>(G::inputs(), pieces, false, &mut features);
            model.forward(&features, &mut activations)
        };
        let output = output_without(None);
        outcomes.extend([(output, sample.result() == 1.0), (-output, sample.result() == 0.0)]);
        let knight = sample.pieces().find(|(piece, _)| *piece == Role::Knight.of(sample.turn()));
        if knight.is_some() && output.abs() < LEVEL {
            knight_worths.push(output - output_without(knight));
        }
    }

    // A knight or horse is the yardstick, since a pawn's worth varies too much with where it stands.
    let knight = knight_worths.iter().sum::<f32>() / knight_worths.len() as f32;
    let (intercept, slope) = logistic_regression(&outcomes);
    let units = |logits: f32| Some(logits * UNITS_PER_LOGIT as f32).filter(|units| Scale::UNITS.contains(units));
    let fallback = Scale::default();
    Scale {
        pawn: units(knight * 100.0 / G::PIECE_VALUES[Role::Knight.index()] as f32).unwrap_or(fallback.pawn),
        even_odds: units(-intercept / slope).unwrap_or(fallback.even_odds),
        spread: units(1.0 / slope).unwrap_or(fallback.spread),
    }
}

/// The intercept and slope that make `sigmoid(intercept + slope × x)` the likeliest chance of each outcome.
fn logistic_regression(outcomes: &[(f32, bool)]) -> (f32, f32) {
    let (mut intercept, mut slope) = (0.0, 0.0);
    for _ in 0..NEWTON_STEPS {
        let [mut error, mut error_x, mut weight, mut weight_x, mut weight_xx] = [0.0; 5];
        for &(x, happened) in outcomes {
            let chance = sigmoid(intercept + slope * x);
            let (miss, variance) = (f32::from(happened) - chance, chance * (1.0 - chance));
            (error, error_x) = (error + miss, error_x + miss * x);
            (weight, weight_x, weight_xx) = (weight + variance, weight_x + variance * x, weight_xx + variance * x * x);
        }
        let determinant = weight * weight_xx - weight_x * weight_x;
        intercept += (weight_xx * error - weight_x * error_x) / determinant;
        slope += (weight * error_x - weight_x * error) / determinant;
    }
    (intercept, slope)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_regression_recovers_a_known_curve() {
        let mut rng = fastrand::Rng::with_seed(5);
        let draw = |_| {
            let x = 6.0 * rng.f32() - 3.0;
            (x, rng.f32() < sigmoid(-0.8 + 1.7 * x))
        };
        let (intercept, slope) = logistic_regression(&(0..40_000).map(draw).collect::<Vec<_>>());
        assert!((intercept + 0.8).abs() < 0.06 && (slope - 1.7).abs() < 0.06, "{intercept} {slope}");
    }
}
