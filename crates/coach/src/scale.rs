//! Brings a network's scores to the scale that the formulas expect.
//!
//! The formulas read a score as an expected result. The trainer has measured what a network's units mean in results,
//! so the one factor between the two follows from the network's file, and a new network brings its own.

use riverrook_engine::network::Scale;
use riverrook_engine::{Line, Score, Value};

use crate::formulas::LOGITS_PER_CP;

/// The score at which the formulas expect three quarters of the point, where the odds are three to one.
const THREE_QUARTERS_CP: f64 = 1.098_612_288_668_11 / LOGITS_PER_CP;
/// A club level needs this much more of a lead than self-play for the same result, since it also overlooks moves.
/// `benchmarks/review_scale.py` checks it.
const FALLIBLE_LEAD: f64 = 1.3;

/// The formulas' centipawns in one unit of a network.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Factor(f64);

impl Factor {
    /// Makes the two curves meet where a side expects three quarters of the point.
    pub fn fit(scale: Scale) -> Self {
        Self(THREE_QUARTERS_CP / (FALLIBLE_LEAD * f64::from(scale.clear_lead)))
    }

    pub fn score(self, line: &Line) -> Score {
        if line.value.is_decisive() { line.score } else { Score::Cp(self.centipawns(line.value)) }
    }

    /// An engine hardly ever spoils a won game, so its scores run away there, while the formulas are fitted to people,
    /// who often do. Beyond the meeting point a score therefore grows only as its logarithm.
    pub fn centipawns(self, value: Value) -> i32 {
        let lead = f64::from(value.0.abs()) * self.0 / THREE_QUARTERS_CP;
        let tempered = if lead > 1.0 { 1.0 + lead.ln() } else { lead };
        (tempered * THREE_QUARTERS_CP).round() as i32 * value.0.signum()
    }
}

/// A score as it was before it was tempered, in which a piece is worth about the same however large the lead.
pub(crate) fn untempered(cp: i32) -> f64 {
    let lead = f64::from(cp).abs() / THREE_QUARTERS_CP;
    THREE_QUARTERS_CP * f64::from(cp.signum()) * if lead > 1.0 { (lead - 1.0).exp() } else { lead }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clear_lead_in_self_play_counts_as_less_between_people() {
        let fit = |clear_lead| Factor::fit(Scale { clear_lead, ..Scale::default() });
        assert!((fit(298.0).0 - 0.77).abs() < 0.01);
        assert!((fit(596.0).0 - 0.385).abs() < 0.01);
    }

    #[test]
    fn only_a_winning_score_is_tempered() {
        let scores = [-1000, -100, 0, 298, 600, 3000].map(|units| Factor(1.0).centipawns(Value(units)));
        assert_eq!(scores, [-659, -100, 0, 298, 507, 987]);
    }
}
