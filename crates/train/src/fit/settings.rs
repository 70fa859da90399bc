//! What a fit is told to do, and what follows from that for its labels and its steps.

use std::f32::consts::PI;

use riverrook_engine::network::{LANES, MAX_BUCKETS, MAX_WIDTH};
use riverrook_kernels::fit::Rules;
use serde::{Deserialize, Serialize};

use super::label::Blend;
use crate::Error;

/// The learning rate falls along a cosine to this share of its start.
const FINAL_RATE_SHARE: f32 = 0.01;
const WARM_UP_STEPS: f32 = 100.0;
/// What a good network has still to learn is small beside the noise of later scores, so they get only this share.
const REFINING_FORESIGHT_WEIGHT: f32 = 1.0 / 3.0;
/// Neighbouring positions have the same result and say little more of it than one does, so one in this many is kept.
const RESULTS_ONE_IN: usize = 3;

/// What a fit makes of its starting network.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    /// It has much to learn.
    #[default]
    Plain,
    /// It is good, and is to get all that can be had from few games.
    Refine,
    /// It is good, but short-sighted: it is to learn what pays off only at the end of a game.
    Results,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Settings {
    pub width: usize,
    pub buckets: usize,
    pub epochs: u32,
    pub batch: usize,
    pub learning_rate: f32,
    pub weight_decay: f32,
    /// The share of a position's score that is replaced by what the following moves showed.
    #[serde(default)]
    pub foresight: f32,
    /// The game result's share of the label.
    pub result_weight: f32,
    #[serde(default)]
    pub method: Method,
    pub seed: u64,
}

impl Settings {
    /// For a network that has everything to learn.
    pub const USUAL: Self = Self {
        width: 128,
        buckets: 4,
        epochs: 4,
        batch: 8192,
        learning_rate: 0.003,
        weight_decay: 0.05,
        foresight: 0.75,
        result_weight: 0.0,
        method: Method::Plain,
        seed: 0,
    };

    /// Several slow passes weigh all games alike, where one quick pass remembers some far better than others.
    pub const REFINING: Self = Self {
        epochs: 3,
        batch: 32_768,
        learning_rate: 0.0003,
        weight_decay: 0.0,
        foresight: 0.92,
        method: Method::Refine,
        ..Self::USUAL
    };

    /// Quick games are also decided by blunders that a longer search would not make, so the scores keep a share.
    pub const RESULTS: Self = Self {
        epochs: 1,
        batch: 16_384,
        learning_rate: 0.00015,
        weight_decay: 0.0,
        foresight: 0.0,
        result_weight: 0.55,
        method: Method::Results,
        ..Self::USUAL
    };

    pub(super) fn check(&self, starting_width: usize) -> Result<(), Error> {
        let require = |holds: bool, rule: String| if holds { Ok(()) } else { Err(Error::Settings(rule)) };
        let width_fits = self.width.is_multiple_of(LANES) && (LANES..=MAX_WIDTH).contains(&self.width);
        require(width_fits, format!("the width must be a multiple of {LANES}, up to {MAX_WIDTH}"))?;
        let rule = format!("the starting network's width is {starting_width}, and a fit cannot make it narrower");
        require(self.width >= starting_width, rule)?;
        require((1..=MAX_BUCKETS).contains(&self.buckets), format!("there must be 1 to {MAX_BUCKETS} buckets"))?;
        require(self.epochs > 0 && self.batch > 0, "the epochs and the batch size must be at least 1".into())?;
        let shares = [
            ("learning rate", self.learning_rate),
            ("weight decay", self.weight_decay),
            ("foresight", self.foresight),
            ("result weight", self.result_weight),
        ];
        let check = |(name, share)| require((0.0..=1.0).contains(&share), format!("the {name} must be from 0 to 1"));
        shares.into_iter().try_for_each(check)
    }

    /// What a checkpoint knows these settings by. Those of release 0.1 name no method.
    pub(super) fn signature(&self) -> String {
        format!("{self:?}").replacen(" method: Plain,", "", 1)
    }

    /// For a step, counted from 1.
    pub(super) fn rules(&self, step: usize, steps_per_epoch: usize, sharpness: f32) -> Rules {
        let done = step as f32 / (steps_per_epoch as f32 * self.epochs as f32);
        let share = FINAL_RATE_SHARE + (1.0 - FINAL_RATE_SHARE) * (1.0 + (PI * done).cos()) / 2.0;
        let rate = self.learning_rate * share * (step as f32 / WARM_UP_STEPS).min(1.0);
        let rules = Rules::new(step, rate, self.weight_decay);
        match self.method {
            Method::Plain => rules,
            Method::Refine => rules.refining(),
            Method::Results => rules.for_results(sharpness),
        }
    }

    pub(super) fn blend(&self) -> Blend {
        let foresight_weight = if self.method == Method::Refine { REFINING_FORESIGHT_WEIGHT } else { 1.0 };
        Blend { foresight: self.foresight, foresight_weight, result_weight: self.result_weight }
    }

    /// One quiet position in this many is fitted.
    pub(super) fn stride(&self) -> usize {
        if self.method == Method::Results { RESULTS_ONE_IN } else { 1 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_settings_have_the_signature_of_release_0_1_and_other_methods_their_own() {
        let released = "Settings { width: 128, buckets: 4, epochs: 4, batch: 8192, learning_rate: 0.003, \
                        weight_decay: 0.05, foresight: 0.75, result_weight: 0.0, seed: 0 }";
        assert_eq!(Settings::USUAL.signature(), released);
        assert_ne!(Settings { method: Method::Results, ..Settings::USUAL }.signature(), released);
    }
}
