//! Measures what a trained network's units mean: in material, and in results.

use riverrook_engine::EngineGame;
use riverrook_engine::network::{Scale, UNITS_PER_LOGIT};
use riverrook_kernels::fit::Sample;
use riverrook_rules::{Placed, Role};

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

/// Gives the model's output for a sample, less one of its pieces if that is named.
fn evaluator<G: EngineGame>(model: &Model) -> impl FnMut(&Sample, Option<Placed>) -> f32 {
    let (mut features, mut activations) = (Features::NONE, model.activations());
    move |sample, missing| {
        features.list::<G>(G::inputs(), sample, sample.pieces().filter(|&placed| Some(placed) != missing), false);
        model.forward(&features, &mut activations)
    }
}

/// The factor on the model's output that predicts the labels best.
pub(super) fn sharpness<G: EngineGame>(model: &Model, samples: &[Sample]) -> f32 {
    let mut evaluate = evaluator::<G>(model);
    let cases = some_of(samples, MOST_SAMPLES).map(|sample| ([evaluate(sample, None)], sample.label()));
    let [slope] = regression::logistic(Vec::from_iter(cases).into_iter());
    Some(slope).filter(|slope| (1.0 / MOST_SHARPNESS..MOST_SHARPNESS).contains(slope)).unwrap_or(1.0)
}

/// In logits, for level positions. A knight or horse is the yardstick, since a pawn's worth varies too much with where
/// it stands.
fn knight_worth<G: EngineGame>(model: &Model, samples: &[Sample]) -> f32 {
    let mut evaluate = evaluator::<G>(model);
    let worths = Vec::from_iter(some_of(samples, MOST_SAMPLES).filter_map(|sample| {
        let knight = sample.pieces().find(|(piece, _)| *piece == Role::Knight.of(sample.turn()))?;
        let logits = evaluate(sample, None);
        (logits.abs() < LEVEL).then(|| logits - evaluate(sample, Some(knight)))
    }));
    worths.iter().sum::<f32>() / worths.len() as f32
}

fn outcomes<G: EngineGame>(model: &Model, samples: &[Sample]) -> Vec<Outcome> {
    let mut evaluate = evaluator::<G>(model);
    let finished = Vec::from_iter(samples.iter().filter_map(|sample| Some((sample, sample.result()?))));
    let outcome = |&(sample, result): &(&Sample, f32)| Outcome {
        logits: evaluate(sample, None),
        pieces: sample.pieces().count(),
        result,
    };
    some_of(&finished, MOST_SAMPLES).map(outcome).collect()
}

pub(super) fn measure<G: EngineGame>(model: &Model, samples: &[Sample]) -> Scale {
    let (knight, outcomes) = (knight_worth::<G>(model, samples), outcomes::<G>(model, samples));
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
