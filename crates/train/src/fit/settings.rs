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
    /// Whether to treat the starting network as a good one, and get all that can be had from few games.
    #[serde(default)]
    pub refine: bool,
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
        refine: false,
        seed: 0,
    };

    /// Several slow passes weigh all games alike, where one quick pass remembers some far better than others.
    pub const REFINING: Self = Self {
        epochs: 3,
        batch: 32_768,
        learning_rate: 0.0003,
        weight_decay: 0.0,
        foresight: 0.92,
        refine: true,
        ..Self::USUAL
    };

    pub(super) fn check(&self, starting_width: usize) -> Result<(), Error> {
        let require = |holds: bool, rule: String| if holds { Ok(()) } else { Err(Error::Settings(rule)) };
        let width_fits = self.width.is_multiple_of(LANES) && (starting_width..=MAX_WIDTH).contains(&self.width);
        require(width_fits, format!("the width must be a multiple of {LANES} from {starting_width} to {MAX_WIDTH}"))?;
        require((1..=MAX_BUCKETS).contains(&self.buckets), format!("there must be 1 to {MAX_BUCKETS} buckets"))?;
        require(self.epochs > 0 && self.batch > 0, "the epochs and the batch size must be at least 1".into())?;
        let shares = [self.learning_rate, self.weight_decay, self.foresight, self.result_weight];
        let rule = "the learning rate, weight decay, foresight and result weight must each be from 0 to 1";
        require(shares.iter().all(|share| (0.0..=1.0).contains(share)), rule.into())
    }

    /// For a step, counted from 1.
    pub(super) fn rules(&self, step: usize, steps_per_epoch: usize) -> Rules {
        let done = step as f32 / (steps_per_epoch as f32 * self.epochs as f32);
        let share = FINAL_RATE_SHARE + (1.0 - FINAL_RATE_SHARE) * (1.0 + (PI * done).cos()) / 2.0;
        let rate = self.learning_rate * share * (step as f32 / WARM_UP_STEPS).min(1.0);
        let rules = Rules::new(step, rate, self.weight_decay);
        if self.refine { rules.refining() } else { rules }
    }

    pub(super) fn blend(&self) -> Blend {
        let foresight_weight = if self.refine { REFINING_FORESIGHT_WEIGHT } else { 1.0 };
        Blend { foresight: self.foresight, foresight_weight, result_weight: self.result_weight }
    }
}
