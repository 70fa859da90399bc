//! The ratings that make a set of results likeliest (the Bradley-Terry model).

use std::collections::BTreeMap;

use riverrook_arena::Tally;

const ROUNDS: usize = 20_000;

/// Each pairing's players, and the first one's games.
#[derive(Default)]
pub struct Results(Vec<([String; 2], Tally)>);

impl Results {
    pub fn add(&mut self, players: [String; 2], tally: Tally) {
        self.0.push((players, tally));
    }

    pub fn pairings(&self) -> usize {
        self.0.len()
    }

    /// Everyone's rating, with `origin` at zero. Each pairing counts one more draw, so that a clean sweep has a rating.
    pub fn ratings(&self, origin: &str) -> BTreeMap<String, f64> {
        let mut strengths: BTreeMap<&str, f64> =
            self.0.iter().flat_map(|(players, _)| players).map(|player| (player.as_str(), 1.0)).collect();
        for _ in 0..ROUNDS {
            // Zermelo's iteration: scale each strength by the points that were scored over those that it predicts.
            let mut points = BTreeMap::<&str, [f64; 2]>::new();
            for ([first, second], tally) in &self.0 {
                let (games, scored) = (f64::from(tally.games() + 1), f64::from(2 * tally.wins + tally.draws + 1) / 2.0);
                let predicted = games * strengths[&**first] / (strengths[&**first] + strengths[&**second]);
                for (player, shares) in [(first, [scored, predicted]), (second, [games - scored, games - predicted])] {
                    let sums = points.entry(player).or_default();
                    *sums = [sums[0] + shares[0], sums[1] + shares[1]];
                }
            }
            strengths.iter_mut().for_each(|(player, strength)| *strength *= points[player][0] / points[player][1]);
        }
        let rating = |strength: f64| 400.0 * (strength / strengths[origin]).log10();
        strengths.iter().map(|(&player, &strength)| (player.to_owned(), rating(strength))).collect()
    }
}
