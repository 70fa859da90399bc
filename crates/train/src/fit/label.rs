//! What the network is taught to say of each position of a game: the mover's expected result, from 0 to 1.

use riverrook_engine::Value;
use riverrook_engine::network::UNITS_PER_LOGIT;
use riverrook_kernels::sigmoid;

/// What a label is made of besides the position's own score.
#[derive(Clone, Copy, Debug)]
pub(super) struct Blend {
    pub foresight: f32,
    /// The share of the label that has that foresight. The rest is the position's own score.
    pub foresight_weight: f32,
    pub result_weight: f32,
}

impl Blend {
    /// The labels for a game's `scores`, each for its mover. `last_result` is that of the side that moved last. A game
    /// that was broken off has none, and its last score stands in.
    ///
    /// A shallow search's score is steady but short-sighted, and the result sees everything but is mostly luck. Between
    /// them lie the scores of the moves that followed, which count for less the later they came: Sutton's TD(λ).
    pub fn labels(self, scores: impl DoubleEndedIterator<Item = Value>, last_result: Option<f32>) -> Vec<f32> {
        let mut backwards = scores.rev().map(|score| sigmoid(score.0 as f32 / UNITS_PER_LOGIT as f32)).peekable();
        let mut result = last_result.or(backwards.peek().copied()).unwrap_or_default();
        let mut sequel = result;
        let label = |searched: f32| {
            let foreseen = searched + self.foresight * (sequel - searched);
            let scored = foreseen + (1.0 - self.foresight_weight) * (searched - foreseen);
            let label = scored + self.result_weight * (result - scored);
            (result, sequel) = (1.0 - result, 1.0 - foreseen);
            label
        };
        let mut labels: Vec<f32> = backwards.map(label).collect();
        labels.reverse();
        labels
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_surprise_reaches_back_fading_and_changing_sides() {
        let labels = |foresight, foresight_weight, result_weight| {
            Blend { foresight, foresight_weight, result_weight }.labels([Value::DRAW; 3].into_iter(), Some(1.0))
        };
        assert_eq!(labels(0.0, 1.0, 0.0), [0.5, 0.5, 0.5]);
        assert_eq!(labels(0.5, 1.0, 0.0), [0.5625, 0.375, 0.75]);
        assert_eq!(labels(0.5, 0.5, 0.0), [0.53125, 0.4375, 0.625]);
        assert_eq!(labels(1.0, 1.0, 0.0), [1.0, 0.0, 1.0]);
        assert_eq!(labels(0.0, 1.0, 0.5), [0.75, 0.25, 0.75]);
    }

    #[test]
    fn the_last_score_of_a_game_that_was_broken_off_stands_for_its_result() {
        let (scores, ahead) = ([0, 0, UNITS_PER_LOGIT].map(Value), sigmoid(1.0));
        for (foresight, result_weight) in [(1.0, 0.0), (0.0, 1.0)] {
            let labels = Blend { foresight, foresight_weight: 1.0, result_weight }.labels(scores.into_iter(), None);
            assert_eq!(labels, [ahead, 1.0 - ahead, ahead]);
        }
    }
}
