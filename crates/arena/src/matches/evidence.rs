//! The games of a match that say something new about strength.
//!
//! Players without chance in them play the same game from the same opening every time. Counting it again would shrink
//! the error, and drive a sequential test to a verdict, on no further evidence.

use std::collections::{HashMap, HashSet};

use riverrook_rules::{Color, Game, zobrist};
use serde::{Deserialize, Serialize};

use crate::game::LiveGame;
use crate::stats::{Elo, Pentanomial, Points, Tally};

/// The fewest pairs in a row that must repeat games before no new ones are expected.
const LEAST_REPEATS_IN_A_ROW: u32 = 50;

/// Stands for the position that a game's opening led to, and the moves played from there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Fingerprint(u64);

impl Fingerprint {
    pub fn of<G: Game>(game: &LiveGame<G>) -> Self {
        let opening_plies = game.history().moves().len() - game.played().len();
        let positions = &game.history().positions()[opening_plies..];
        Self(positions.iter().fold(0, |hash, position| zobrist::mix(hash ^ position.key())))
    }
}

/// One game, from the first player's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Sample {
    pub color: Color,
    pub points: Points,
    /// A game whose moves are not known counts as new.
    pub fingerprint: Option<Fingerprint>,
}

impl Sample {
    fn identity(self) -> Option<u64> {
        self.fingerprint.map(|Fingerprint(moves)| self.color.pick(moves, !moves))
    }
}

/// A pair counts whole if either game is new, since one alone would bring in its opening's bias.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Evidence {
    pub pairs: Pentanomial,
    /// The games of `pairs`.
    paired: Tally,
    /// All that grows with a match, since any game may be repeated later.
    seen: HashSet<u64>,
    /// By pair number, the games whose partner is still to come.
    waiting: HashMap<u32, Sample>,
    repeats_in_a_row: u32,
}

impl Evidence {
    pub fn add(&mut self, pair: u32, game: Sample) {
        let Some(partner) = self.waiting.remove(&pair) else {
            self.waiting.insert(pair, game);
            return;
        };
        if self.is_new(partner) || self.is_new(game) {
            for sample in [partner, game] {
                self.paired.add(sample.points);
                self.seen.extend(sample.identity());
            }
            self.pairs.add(partner.points, game.points);
            self.repeats_in_a_row = 0;
        } else {
            self.repeats_in_a_row += 1;
        }
    }

    fn is_new(&self, game: Sample) -> bool {
        game.identity().is_none_or(|identity| !self.seen.contains(&identity))
    }

    /// The games that count: those of the pairs, and the new ones that have no partner yet.
    pub fn tally(&self) -> Tally {
        let (mut tally, mut lone) = (self.paired, HashSet::new());
        for &game in self.waiting.values() {
            if self.is_new(game) && game.identity().is_none_or(|identity| lone.insert(identity)) {
                tally.add(game.points);
            }
        }
        tally
    }

    pub fn elo(&self) -> Option<Elo> {
        Elo::estimate(self.tally(), self.pairs)
    }

    /// Whether the openings have been gone through again, and have given nothing new.
    pub fn has_dried_up(&self) -> bool {
        self.repeats_in_a_row >= self.pairs.pairs().max(LEAST_REPEATS_IN_A_ROW)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(color: Color, points: Points, moves: u64) -> Sample {
        Sample { color, points, fingerprint: Some(Fingerprint(moves)) }
    }

    #[test]
    fn a_pair_that_repeats_both_games_adds_nothing_in_whatever_order_the_games_end() {
        let (won, drawn) = (game(Color::White, Points::Win, 1), game(Color::Black, Points::Draw, 2));
        let other = game(Color::Black, Points::Loss, 3);
        let mut evidence = Evidence::default();
        for (pair, sample) in [(0, won), (1, won), (1, drawn), (0, drawn), (2, won), (2, other), (3, won)] {
            evidence.add(pair, sample);
        }
        assert_eq!(evidence.pairs, Pentanomial([0, 0, 1, 1, 0]));
        assert_eq!(evidence.tally(), Tally { wins: 2, draws: 1, losses: 1 });
    }

    #[test]
    fn the_same_moves_with_the_colours_changed_are_another_game() {
        let mut evidence = Evidence::default();
        evidence.add(0, game(Color::White, Points::Win, 1));
        evidence.add(0, game(Color::Black, Points::Loss, 1));
        assert_eq!(evidence.tally().games(), 2);
    }
}
