//! How large a round is, and how large a network its data can bear.

use super::{Journal, Round, Stage};
use crate::fit::{Method, Settings};

/// A round adds at least this share of all earlier positions, since a gain that a match can show takes ever more data.
const GROWTH_PERCENT: u64 = 40;
/// A fit takes the newest rounds that together hold this share of all positions, or else this many.
const WINDOW_PERCENT: u64 = 70;
const MOST_POSITIONS: u64 = 200_000_000;
/// The fewest positions for each width, with its buckets and batch size.
const SHAPES: [(u64, usize, usize, usize); 4] =
    [(0, 32, 1, 1024), (2_000_000, 64, 1, 2048), (4_000_000, 128, 4, 4096), (100_000_000, 256, 4, 4096)];
/// After so many positions a network has more to lose from seeing old games again than to gain.
const SEASONED_POSITIONS: u64 = 30_000_000;
/// The rest of a node costs as much time as this many neurons.
const NEURONS_PER_NODE: u64 = 1200;

/// What the user chooses.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    /// The fewest positions in a round.
    pub positions: u64,
    pub nodes: u64,
    /// `None` lets the amount of data decide. A network never gets narrower.
    pub width: Option<usize>,
    pub test_nodes: u64,
    pub test_games: u32,
}

impl Recipe {
    pub(super) fn next_round(self, journal: &Journal, (best_width, best_buckets): (usize, usize)) -> Round {
        let Self { nodes, test_nodes, test_games, .. } = self;
        let earlier: u64 = journal.rounds.iter().map(|round| round.positions).sum();
        let positions = self.positions.max((earlier * GROWTH_PERCENT / 100).min(MOST_POSITIONS / 4));

        let wanted = (positions.saturating_add(earlier) / 100 * WINDOW_PERCENT).min(MOST_POSITIONS);
        let (mut first_data, mut window) = (journal.rounds.len() + 1, positions);
        while window < wanted {
            first_data -= 1;
            window += journal.rounds[first_data - 1].positions;
        }

        let least_width = self.width.unwrap_or(0).max(best_width);
        let suits = |&(least_data, width, ..): &(u64, _, _, _)| {
            width <= least_width || self.width.is_none() && least_data <= window
        };
        let (_, width, buckets, batch) = SHAPES.into_iter().rfind(suits).unwrap_or(SHAPES[0]);
        let usual = Settings { batch, ..Settings::USUAL };
        let method = if width < 128 {
            // A network that knows little must move far on few games, and has nothing worth keeping from decay.
            Settings { weight_decay: 0.3, ..usual }
        } else if journal.from_nothing && earlier < SEASONED_POSITIONS {
            Settings { epochs: 2, learning_rate: 0.001, ..usual }
        } else if journal.rounds.last().is_some_and(|round| round.fit.method == Method::Refine) {
            Settings::RESULTS
        } else {
            // A fit to results has left its games' scores to be learnt.
            first_data = first_data.max(journal.last_promoted(|round| round.fit.method != Method::Results) + 1);
            if journal.from_nothing {
                Settings { epochs: 1, learning_rate: 0.0004, ..usual }
            } else {
                Settings::REFINING
            }
        };
        let fit = Settings {
            width: width.max(least_width),
            buckets: buckets.max(best_buckets),
            seed: journal.seed,
            ..method
        };
        let middlegames = fit.method == Method::Refine;
        Round { positions, nodes, middlegames, first_data, fit, test_nodes, test_games, stage: Stage::Generating }
    }
}

/// The nodes that a network of `width` searches while one of `usual_width` searches `nodes`.
pub(super) fn in_equal_time(nodes: u64, usual_width: usize, width: usize) -> u64 {
    (nodes * (NEURONS_PER_NODE + usual_width as u64)).div_ceil(NEURONS_PER_NODE + width as u64)
}

#[cfg(test)]
mod tests {
    use riverrook_rules::GameKind;

    use super::*;
    use crate::cycle::Trial;

    const RECIPE: Recipe = Recipe { positions: 500_000, nodes: 300, width: None, test_nodes: 2000, test_games: 100 };

    #[test]
    fn a_seasoned_network_is_refined_on_unseen_games_and_fitted_to_all_recent_results_by_turns() {
        use Method::{Refine, Results};
        let mut journal = Journal::new(GameKind::Chess, 0, false);
        let rounds = [(Refine, 1, true), (Results, 1, false), (Refine, 2, true), (Results, 2, true), (Refine, 4, true)];
        for (method, first_data, promoted) in rounds {
            let round = RECIPE.next_round(&journal, (128, 8));
            assert_eq!((round.fit.method, round.first_data, round.fit.buckets), (method, first_data, 8));
            assert_eq!(round.middlegames, method == Refine);
            let stage = Stage::Finished(Trial { promoted, games: 100, elo: None, elo_error: None });
            journal.rounds.push(Round { stage, ..round });
        }
    }

    #[test]
    fn rounds_grow_and_networks_widen_with_their_data() {
        let (mut journal, mut widths) = (Journal::new(GameKind::Chess, 0, true), vec![32]);
        for number in 1..=30 {
            let round = RECIPE.next_round(&journal, (widths[number - 1], 1));
            assert!((number.saturating_sub(4).max(1)..=number).contains(&round.first_data), "{round:?}");
            widths.push(round.fit.width);
            journal.rounds.push(round);
        }
        widths.dedup();
        assert_eq!(widths, [32, 64, 128, 256]);
        assert!(journal.rounds.is_sorted_by_key(|round| round.positions));
        assert_eq!(Recipe { width: Some(96), ..RECIPE }.next_round(&journal, (32, 1)).fit.width, 96);
        assert_eq!(Recipe { width: Some(96), ..RECIPE }.next_round(&journal, (512, 1)).fit.width, 512);
    }
}
