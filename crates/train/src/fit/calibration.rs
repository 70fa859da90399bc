//! Measures what a trained network's units mean: in material, and in results.

use riverrook_engine::EngineGame;
use riverrook_engine::network::{Scale, UNITS_PER_LOGIT};
use riverrook_kernels::fit::Sample;
use riverrook_rules::Role;

use super::dataset::some_of;
use super::features::Features;
use super::model::Model;
use crate::odds::{self, Outcome};
use crate::regression;

const MOST_SAMPLES: usize = 50_000;
/// Positions within this many logits of zero count as level.
const LEVEL: f32 = 0.5;
/// Beyond this factor either way, a network's output says too little of the labels to be measured by them.
const MOST_SHARPNESS: f32 = 3.0;

/// The factor on the model's output that predicts the labels best.
pub(super) fn sharpness<G: EngineGame>(model: &Model, samples: &[Sample]) -> f32 {
    let (mut features, mut activations) = (Features::NONE, model.activations());
    let case = |sample: &Sample| {
        features.list::<G>(G::inputs(), sample, sample.pieces(), false);
        ([model.forward(&features, &mut activations)], sample.label())
    };
    let [slope] = regression::logistic(Vec::from_iter(some_of(samples, MOST_SAMPLES).map(case)).into_iter());
    Some(slope).filter(|slope| (1.0 / MOST_SHARPNESS..MOST_SHARPNESS).contains(slope)).unwrap_or(1.0)
}

pub(super) fn measure<G: EngineGame>(model: &Model, samples: &[Sample]) -> Scale {
    let (mut features, mut activations) = (Features::NONE, model.activations());
    let (mut outcomes, mut knight_worths) = (Vec::new(), Vec::new());
    for sample in some_of(samples, MOST_SAMPLES) {
        let mut output_without = |missing| {
            let pieces = sample.pieces().filter(|&placed| Some(placed) != missing);
            features.list::<G>(G::inputs(), sample, pieces, false);
            model.forward(&features, &mut activations)
        };
        let logits = output_without(None);
        outcomes.extend(sample.result().map(|result| Outcome { logits, pieces: sample.pieces().count(), result }));
        let knight = sample.pieces().find(|(piece, _)| *piece == Role::Knight.of(sample.turn()));
        if knight.is_some() && logits.abs() < LEVEL {
            knight_worths.push(logits - output_without(knight));
        }
    }

    // A knight or horse is the yardstick, since a pawn's worth varies too much with where it stands.
    let knight = knight_worths.iter().sum::<f32>() / knight_worths.len() as f32;
    let [slope] = regression::logistic(outcomes.iter().map(|outcome| ([outcome.logits], outcome.result)));
    let units = |logits: f32| Some(logits * UNITS_PER_LOGIT as f32).filter(|units| Scale::UNITS.contains(units));
    let fallback = Scale::default();
    let pawn = units(knight * 100.0 / G::PIECE_VALUES[Role::Knight.index()] as f32).unwrap_or(fallback.pawn);
    Scale {
        pawn,
        clear_lead: units(3f32.ln() / slope).unwrap_or(fallback.clear_lead),
        odds: odds::fit(&outcomes, pawn).unwrap_or(fallback.odds),
    }
}
