//! Who plays whom, and in what order.

use riverrook_rules::Color;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Pairings {
    /// Each against each.
    #[default]
    RoundRobin,
    /// The first against the rest.
    Gauntlet,
}

/// Every pair plays an opening with both colours before any goes on to the next, so standings are fair at any time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Schedule {
    pub players: usize,
    pub pairings: Pairings,
    pairs: Vec<[usize; 2]>,
    /// For each pair.
    games: u32,
}

/// One game of a schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixture {
    /// The index of its players among [`Schedule::pairs`].
    pub pair: usize,
    /// Among that pair's games, from 0. Half of it is the number of its opening.
    pub number: u32,
    /// White's and Black's places in the line-up.
    pub seats: [usize; 2],
}

impl Schedule {
    /// `None` for fewer than two players, or more games than can be counted.
    pub fn new(players: usize, pairings: Pairings, games: u32) -> Option<Self> {
        let firsts = 0..if pairings == Pairings::Gauntlet { 1 } else { players };
        let pairs = Vec::from_iter(firsts.flat_map(|first| (first + 1..players).map(move |second| [first, second])));
        u32::try_from(pairs.len()).ok().filter(|&count| count > 0)?.checked_mul(games.max(2))?;
        Some(Self { players, pairings, pairs, games })
    }

    pub fn pairs(&self) -> &[[usize; 2]] {
        &self.pairs
    }

    pub fn total(&self) -> u32 {
        self.pairs.len() as u32 * self.games
    }

    /// The index and the opening of each game.
    pub fn games<O: Iterator<Item: Clone>>(&self, mut openings: O) -> impl Iterator<Item = (u32, O::Item)> + use<O> {
        let (schedule, mut present) = (self.clone(), None);
        (0..schedule.total()).map_while(move |index| {
            let number = schedule.fixture(index).number / 2;
            if present.as_ref().is_none_or(|&(present, _)| present != number) {
                present = Some((number, openings.next()?));
            }
            Some((index, present.as_ref()?.1.clone()))
        })
    }

    /// The game with an index below [`Self::total`].
    pub fn fixture(&self, index: u32) -> Fixture {
        let round = 2 * self.pairs.len() as u32;
        let (first, within) = (index / round * 2, index % round);
        // Of an odd number, the last opening is played once.
        let (pair, number) = if first + 1 == self.games { (within, first) } else { (within / 2, first + within % 2) };
        let mut seats = self.pairs[pair as usize];
        seats.rotate_left(first_players_color(number).index());
        Fixture { pair: pair as usize, number, seats }
    }
}

/// The first of two players has White in the first game from each opening.
pub(crate) fn first_players_color(number: u32) -> Color {
    Color::ALL[number as usize % 2]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn games(players: usize, pairings: Pairings, games: u32) -> Vec<([usize; 2], u32)> {
        let schedule = Schedule::new(players, pairings, games).unwrap();
        (0..schedule.total()).map(|index| schedule.fixture(index)).map(|it| (it.seats, it.number / 2)).collect()
    }

    #[test]
    fn each_pair_has_each_opening_with_both_colours() {
        let first = [[0, 1], [1, 0], [0, 2], [2, 0], [1, 2], [2, 1]].map(|seats| (seats, 0));
        assert_eq!(games(3, Pairings::RoundRobin, 2), first);
        assert_eq!(games(3, Pairings::Gauntlet, 3), [&first[..4], &[([0, 1], 1), ([0, 2], 1)]].concat());
        assert_eq!(Schedule::new(1, Pairings::RoundRobin, 2), None);
    }
}
