//! The sequential probability ratio test: play until the results tell two hypotheses apart.

use std::str::FromStr;

use serde::Serialize;

use super::{PAIR_SCORES, Pentanomial, expected_score};

/// A test of "the first player is `elo0` stronger" (H0) against "it is `elo1` stronger" (H1), in logistic Elo.
/// Written `ELO0,ELO1` or `ELO0,ELO1,ALPHA,BETA`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    /// The chance of passing when H0 is true.
    pub alpha: f64,
    /// The chance of failing when H1 is true.
    pub beta: f64,
}

/// Where a test stands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct SprtStatus {
    #[serde(flatten)]
    pub test: Sprt,
    /// The log-likelihood ratio of H1 to H0. The test ends when it reaches `lower` or `upper`.
    pub llr: f64,
    pub lower: f64,
    pub upper: f64,
    pub verdict: Option<Verdict>,
}

/// How a test ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// H1 is accepted.
    Passed,
    /// H0 is accepted.
    Failed,
}

/// Text that is not a [`Sprt`].
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SprtError {
    #[error("write ELO0,ELO1 (such as 0,20) or ELO0,ELO1,ALPHA,BETA")]
    Syntax,
    #[error("ELO0 must be below ELO1, and both between -1000 and 1000")]
    Bounds,
    #[error("ALPHA and BETA must be above 0 and below 0.5")]
    ErrorRates,
}

impl FromStr for Sprt {
    type Err = SprtError;

    fn from_str(text: &str) -> Result<Self, SprtError> {
        let numbers = text.trim_matches(['[', ']', ' ']).split(',').map(|number| number.trim().parse());
        let test = match numbers.collect::<Result<Vec<f64>, _>>().as_deref() {
            Ok(&[elo0, elo1]) => Self { elo0, elo1, alpha: 0.05, beta: 0.05 },
            Ok(&[elo0, elo1, alpha, beta]) => Self { elo0, elo1, alpha, beta },
            _ => return Err(SprtError::Syntax),
        };
        if !(-1000.0 <= test.elo0 && test.elo0 < test.elo1 && test.elo1 <= 1000.0) {
            return Err(SprtError::Bounds);
        }
        if ![test.alpha, test.beta].iter().all(|&rate| rate > 0.0 && rate < 0.5) {
            return Err(SprtError::ErrorRates);
        }
        Ok(test)
    }
}

impl Sprt {
    pub fn status(self, pairs: Pentanomial) -> SprtStatus {
        // An outcome not yet seen must stay possible, or no distribution might have the mean asked for.
        let counts = pairs.0.map(|count| f64::from(count).max(1e-3));
        let likelihood = |elo| best_log_likelihood(counts, expected_score(elo));
        let llr = if pairs.pairs() == 0 { 0.0 } else { likelihood(self.elo1) - likelihood(self.elo0) };
        let lower = (self.beta / (1.0 - self.alpha)).ln();
        let upper = ((1.0 - self.beta) / self.alpha).ln();
        let verdict = (llr >= upper).then_some(Verdict::Passed).or((llr <= lower).then_some(Verdict::Failed));
        SprtStatus { test: self, llr, lower, upper, verdict }
    }
}

/// The log-likelihood of `counts`, up to a constant, under the likeliest distribution that has this `mean`.
///
/// That distribution divides each observed share by `1 + λ (score − mean)`, where the Lagrange multiplier λ is the
/// root of a falling function. Unlike the usual normal approximation, this stays sound after only a few pairs.
fn best_log_likelihood(counts: [f64; 5], mean: f64) -> f64 {
    let outcomes = || counts.into_iter().zip(PAIR_SCORES.map(|score| score - mean));
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..50 {
        let lambda = f64::midpoint(low, high);
        let excess: f64 = outcomes().map(|(count, offset)| count * offset / (1.0 + lambda * offset)).sum();
        if excess > 0.0 { low = lambda } else { high = lambda }
    }
    let lambda = f64::midpoint(low, high);
    outcomes().map(|(count, offset)| -count * (lambda * offset).ln_1p()).sum()
}

#[cfg(test)]
mod tests {
    use super::super::tests::simulated_pair;
    use super::*;

    #[test]
    fn a_run_of_wins_counts_for_no_more_than_its_likelihood() {
        // With only double wins, the likeliest distribution gives them a probability equal to its mean.
        let status = "0,20".parse::<Sprt>().unwrap().status(Pentanomial([0, 0, 0, 0, 10]));
        assert!((status.llr - 10.0 * (expected_score(20.0) / 0.5).ln()).abs() < 1e-3, "{status:?}");
        assert!((status.upper - 2.944).abs() < 1e-3 && (status.lower + 2.944).abs() < 1e-3, "{status:?}");
        assert_eq!(status.verdict, None);
    }

    #[test]
    fn it_errs_about_as_often_as_it_promises() {
        let test: Sprt = "[-30, 50, 0.1, 0.1]".parse().unwrap();
        let mut rng = fastrand::Rng::with_seed(2);
        let mut run = |elo| {
            let mut pairs = Pentanomial::default();
            loop {
                let [first, second] = simulated_pair(elo, &mut rng);
                pairs.add(first, second);
                if let Some(verdict) = test.status(pairs).verdict {
                    return verdict;
                }
            }
        };
        for (elo, wrong) in [(test.elo0, Verdict::Passed), (test.elo1, Verdict::Failed)] {
            let errors = (0..300).filter(|_| run(elo) == wrong).count();
            assert!((10..=40).contains(&errors), "{errors} of 300 at {elo}");
        }
    }

    #[test]
    fn impossible_tests_are_refused() {
        for (text, error) in [
            ("20", SprtError::Syntax),
            ("0,x", SprtError::Syntax),
            ("5,5", SprtError::Bounds),
            ("nan,5", SprtError::Bounds),
            ("0,5,0,0.05", SprtError::ErrorRates),
        ] {
            assert_eq!(text.parse::<Sprt>(), Err(error));
        }
    }
}
