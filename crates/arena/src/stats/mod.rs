//! What a match's results say about strength.
//!
//! The two games of an opening are not independent: a lopsided opening gives each player one win. So the unit of
//! evidence is the pair, with five outcomes (a pentanomial).

mod ratings;
mod sprt;

use std::f64::consts::LN_10;

use riverrook_rules::Color;
use serde::Serialize;

pub(crate) use ratings::ratings;
pub use sprt::{Sprt, SprtError, SprtStatus, Verdict};

/// The half-width of a 95% interval, in standard deviations.
const Z_95: f64 = 1.959_963_984_540_054;

/// The average score of a pair's two games, for each of its outcomes.
const PAIR_SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// A game's result for one of its players. The value is in half points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Points {
    Loss = 0,
    Draw = 1,
    Win = 2,
}

impl Points {
    /// What the side `color` gets from a game with this winner.
    pub fn of(color: Color, winner: Option<Color>) -> Self {
        winner.map_or(Self::Draw, |winner| if winner == color { Self::Win } else { Self::Loss })
    }
}

/// One player's games, counted singly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

impl Tally {
    pub fn add(&mut self, points: Points) {
        match points {
            Points::Win => self.wins += 1,
            Points::Draw => self.draws += 1,
            Points::Loss => self.losses += 1,
        }
    }

    pub const fn games(&self) -> u32 {
        self.wins + self.draws + self.losses
    }

    /// The share of the points, from 0 to 1; `None` before the first game.
    pub fn score(&self) -> Option<f64> {
        (self.games() > 0).then(|| (f64::from(self.wins) + f64::from(self.draws) / 2.0) / f64::from(self.games()))
    }
}

/// How many pairs gave one player 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Pentanomial(pub [u32; 5]);

impl Pentanomial {
    pub fn add(&mut self, first: Points, second: Points) {
        self.0[first as usize + second as usize] += 1;
    }

    pub fn pairs(&self) -> u32 {
        self.0.iter().sum()
    }

    /// The variance of a pair's average score.
    ///
    /// A few pairs that all ended alike have none, which would claim certainty. So it is never less than if one of
    /// them had been two coin tosses.
    fn variance(&self) -> f64 {
        const TWO_COIN_TOSSES: f64 = 0.125;
        let pairs = f64::from(self.pairs().max(1));
        let weighted = || self.0.iter().map(|&count| f64::from(count) / pairs).zip(PAIR_SCORES);
        let mean: f64 = weighted().map(|(share, score)| share * score).sum();
        let variance: f64 = weighted().map(|(share, score)| share * (score - mean).powi(2)).sum();
        variance.max(TWO_COIN_TOSSES / pairs)
    }
}

/// A rating difference on the logistic scale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Elo {
    pub difference: f64,
    /// The half-width of the 95% interval.
    pub error: f64,
}

impl Elo {
    /// The difference from all `games`, and its error from the spread of the complete `pairs` among them.
    /// `None` at a score of 0% or 100%, which no finite difference explains.
    pub fn estimate(games: Tally, pairs: Pentanomial) -> Option<Self> {
        let score = games.score().filter(|&score| score > 0.0 && score < 1.0)?;
        let deviation = (pairs.variance() / (f64::from(games.games()) / 2.0)).sqrt();
        // The slope keeps the error finite where the score's own interval would pass 0 or 1.
        let slope = 400.0 / (LN_10 * score * (1.0 - score));
        Some(Self { difference: 400.0 * (score / (1.0 - score)).log10(), error: Z_95 * deviation * slope })
    }
}

/// The score expected of a player who is `elo` points stronger.
fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Plays a pair between players `elo` apart, from an opening that moves 25% of the points to White.
    pub(super) fn simulated_pair(elo: f64, rng: &mut fastrand::Rng) -> [Points; 2] {
        const DRAWS: f64 = 0.3;
        [0.25, -0.25].map(|bias| match rng.f64() {
            roll if roll < DRAWS => Points::Draw,
            roll if roll < DRAWS / 2.0 + expected_score(elo) + bias => Points::Win,
            _ => Points::Loss,
        })
    }

    #[test]
    fn three_points_in_four_are_191_elo() {
        let elo = Elo::estimate(Tally { wins: 60, draws: 30, losses: 10 }, Pentanomial([0, 5, 10, 15, 20])).unwrap();
        assert!((elo.difference - 190.85).abs() < 0.01, "{elo:?}");
        assert!((elo.error - 64.20).abs() < 0.01, "{elo:?}");
    }

    #[test]
    fn a_whitewash_has_no_elo() {
        assert_eq!(Elo::estimate(Tally { wins: 4, draws: 0, losses: 0 }, Pentanomial([0, 0, 0, 0, 2])), None);
        assert_eq!(Elo::estimate(Tally { wins: 0, draws: 0, losses: 4 }, Pentanomial([2, 0, 0, 0, 0])), None);
        assert_eq!(Elo::estimate(Tally::default(), Pentanomial::default()), None);
    }

    #[test]
    fn a_few_equal_pairs_are_not_certainty() {
        let elo = Elo::estimate(Tally { wins: 2, draws: 0, losses: 2 }, Pentanomial([0, 0, 2, 0, 0])).unwrap();
        assert_eq!(elo.difference, 0.0);
        assert!(elo.error > 200.0, "{elo:?}");
    }

    #[test]
    fn the_interval_holds_the_true_difference_95_times_in_100() {
        let mut rng = fastrand::Rng::with_seed(1);
        let covers = |_: &u32| {
            let (mut games, mut pairs) = (Tally::default(), Pentanomial::default());
            for _ in 0..100 {
                let [first, second] = simulated_pair(50.0, &mut rng);
                games.add(first);
                games.add(second);
                pairs.add(first, second);
            }
            let elo = Elo::estimate(games, pairs).unwrap();
            (elo.difference - 50.0).abs() <= elo.error
        };
        let covered = (0..2000).filter(covers).count();
        assert!((1870..=1930).contains(&covered), "{covered} of 2000");
    }
}
