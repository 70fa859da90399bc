//! Lichess's formulas for winning chances, accuracy and judgements.

use riverrook_engine::Score;
use serde::{Deserialize, Serialize};

/// The logits of winning that a centipawn is worth.
pub(crate) const LOGITS_PER_CP: f64 = 0.003_682_08;
/// White's score in the usual start position.
pub(crate) const START_SCORE: Score = Score::Cp(15);
/// The score of a game that is won by a ruling on a repetition.
pub(crate) const RULING_CP: i32 = 20_000;
/// In a Win%, larger scores and all mates count as this one.
const CEILING_CP: i32 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema))]
pub enum Judgement {
    Inaccuracy,
    Mistake,
    Blunder,
}

riverrook_rules::names!(Judgement, "judgement": Inaccuracy = "inaccuracy", Mistake = "mistake", Blunder = "blunder");

impl Judgement {
    pub const fn symbol(self) -> &'static str {
        match self {
            Self::Inaccuracy => "?!",
            Self::Mistake => "?",
            Self::Blunder => "??",
        }
    }

    /// Judges a move by its player's score before and after it.
    pub(crate) fn of(before: Score, after: Score) -> Option<Self> {
        // A mate matters less where the game was decided without it.
        let beside_mate = |cp| match cp {
            1000.. => Self::Inaccuracy,
            701.. => Self::Mistake,
            _ => Self::Blunder,
        };
        let ruling_as_mate = |score| match score {
            Score::Cp(cp) if cp.abs() >= RULING_CP => Score::Mate(cp.signum()),
            _ => score,
        };
        match (ruling_as_mate(before), ruling_as_mate(after)) {
            (Score::Cp(before), Score::Cp(after)) => match winning_chances(before) - winning_chances(after) {
                0.3.. => Some(Self::Blunder),
                0.2.. => Some(Self::Mistake),
                0.1.. => Some(Self::Inaccuracy),
                _ => None,
            },
            (Score::Cp(before), Score::Mate(..=0)) => Some(beside_mate(-before)),
            (Score::Mate(1..), Score::Cp(after)) => Some(beside_mate(after)),
            (Score::Mate(1..), Score::Mate(..=0)) => Some(Self::Blunder),
            _ => None,
        }
    }
}

/// From -1 to 1.
fn winning_chances(cp: i32) -> f64 {
    2.0 / (1.0 + (-LOGITS_PER_CP * f64::from(cp)).exp()) - 1.0
}

pub(crate) fn limited_cp(score: Score) -> i32 {
    match score {
        Score::Cp(cp) => cp.clamp(-CEILING_CP, CEILING_CP),
        Score::Mate(1..) => CEILING_CP,
        Score::Mate(_) => -CEILING_CP,
    }
}

pub(crate) fn win_percent(score: Score) -> f64 {
    50.0 + 50.0 * winning_chances(limited_cp(score))
}

/// The accuracy of a move that costs its player `loss` points of Win%.
pub(crate) fn move_accuracy(loss: f64) -> f64 {
    /// A point is given back for the analysis being imperfect.
    const ALLOWANCE: f64 = 1.0;
    let curve = 103.166_810_071_164_9 * (-0.043_544_153_867_539_51 * loss).exp() - 3.166_924_740_191_411;
    if loss <= 0.0 { 100.0 } else { (curve + ALLOWANCE).clamp(0.0, 100.0) }
}

/// One side's accuracy, from the plies that it played with the accuracy of each. `win_percents` are White's, at the
/// start and after every ply of both sides.
pub(crate) fn game_accuracy(win_percents: &[f64], moves: &[(usize, f64)]) -> Option<f64> {
    let window = ((win_percents.len() - 1) / 10).clamp(2, 8);
    // Moves count for more where the game swings.
    let weight = |ply: usize| deviation(&win_percents[(ply + 2).saturating_sub(window)..][..window]).clamp(0.5, 12.0);
    let sum = |term: &dyn Fn(usize, f64) -> f64| moves.iter().map(|&(ply, accuracy)| term(ply, accuracy)).sum::<f64>();
    let weighted = sum(&|ply, accuracy| weight(ply) * accuracy) / sum(&|ply, _| weight(ply));
    let harmonic = moves.len() as f64 / sum(&|_, accuracy| accuracy.max(1.0).recip());
    (!moves.is_empty()).then(|| weighted.midpoint(harmonic))
}

fn deviation(values: &[f64]) -> f64 {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / count).sqrt()
}

#[cfg(test)]
mod tests {
    use Judgement::*;
    use Score::*;

    use super::*;

    #[test]
    fn the_check_values_hold() {
        let scores = [Cp(100), Cp(300), Cp(1000), Cp(5000), Mate(9), Mate(0)];
        let percents = scores.map(|score| format!("{:.2}", win_percent(score)));
        assert_eq!(percents, ["59.10", "75.11", "97.54", "97.54", "97.54", "2.46"]);
        let accuracies = [-3.0, 0.1, 5.0, 10.0, 30.0, 95.0].map(|loss| format!("{:.2}", move_accuracy(loss)));
        assert_eq!(accuracies, ["100.00", "100.00", "80.82", "64.58", "25.77", "0.00"]);
    }

    #[test]
    fn moves_are_judged_at_five_ten_and_fifteen_points() {
        let judged = [-54, -55, -110, -111, -168, -169].map(|cp| Judgement::of(Cp(0), Cp(cp)));
        assert_eq!(judged, [None, Some(Inaccuracy), Some(Inaccuracy), Some(Mistake), Some(Mistake), Some(Blunder)]);
        assert_eq!(Judgement::of(Cp(3000), Cp(790)), Some(Inaccuracy), "the ceiling does not apply");
    }

    #[test]
    fn mates_are_judged_by_the_score_on_their_other_side() {
        for (cp, expected) in [(700, Blunder), (701, Mistake), (999, Mistake), (1000, Inaccuracy)] {
            assert_eq!(Judgement::of(Cp(-cp), Mate(-2)), Some(expected));
            assert_eq!(Judgement::of(Mate(2), Cp(cp)), Some(expected));
        }
        assert_eq!(Judgement::of(Mate(2), Mate(-9)), Some(Blunder));
        assert_eq!(Judgement::of(Mate(2), Mate(9)), None);
        assert_eq!(Judgement::of(Mate(-9), Mate(-1)), None);
        assert_eq!(Judgement::of(Cp(-RULING_CP), Mate(-3)), None);
        assert_eq!(Judgement::of(Mate(3), Cp(RULING_CP)), None);
    }

    #[test]
    fn accuracy_is_halfway_between_a_weighted_and_a_harmonic_mean() {
        // The weights are 0.5 and 10: (50 + 400) / 10.5 and 2 / (1/100 + 1/40).
        let accuracy = game_accuracy(&[50.0, 50.0, 50.0, 30.0], &[(0, 100.0), (2, 40.0)]).unwrap();
        assert!((accuracy - 50.0).abs() < 1e-9, "{accuracy}");
        assert_eq!(game_accuracy(&[50.0], &[]), None);
    }
}
