//! The results of a tournament so far.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Pairings, Schedule};
use crate::ending::{Cause, Ending};
use crate::matches::{Fingerprint, Standing};
use crate::stats::{Sprt, Tally, ratings};

/// Counts games as they end, in any order.
#[derive(Clone, Debug)]
pub struct Table {
    pub names: Vec<String>,
    pub schedule: Schedule,
    /// The match of each of the schedule's pairs.
    pub matches: Vec<Standing>,
    /// By a player's place and the index among [`Cause::FORFEITS`]: the first such game, and what went wrong in it.
    first_faults: BTreeMap<(usize, usize), (u32, Option<String>)>,
}

/// A tournament's table, the best player first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema))]
pub struct Standings {
    pub players: Vec<Placing>,
    /// What each player has scored against each, both in the order of `players`. It is `null` where two do not meet.
    pub crosstable: Vec<Vec<Option<Meeting>>>,
    pub pairings: Pairings,
    /// Played so far.
    pub games: u32,
    pub total: u32,
    /// The games that repeat earlier ones move for move. They count, but do not narrow the errors.
    pub repeated: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema))]
pub struct Placing {
    pub name: String,
    /// Its place in the line-up, from 0.
    pub entry: usize,
    pub games: u32,
    pub points: f64,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    /// Against the average of all players. `null` before its first game.
    pub elo: Option<f64>,
    /// The half-width of the 95% interval.
    pub elo_error: Option<f64>,
    /// The games that it lost by a fault, and not by its play.
    pub forfeits: Vec<Fault>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema), ts(rename = "Forfeit"), schema(as = Forfeit))]
pub struct Fault {
    #[cfg_attr(feature = "schema", ts(type = "'time' | 'crash' | 'stall' | 'illegal-move'"), schema(value_type = String))]
    pub cause: Cause,
    pub games: u32,
    /// What exactly it did in the first of them.
    pub detail: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema))]
pub struct Meeting {
    pub points: f64,
    pub games: u32,
}

impl Table {
    pub fn new(names: Vec<String>, schedule: Schedule, sprt: Option<Sprt>) -> Self {
        let matches =
            schedule.pairs().iter().map(|pair| Standing::new(pair.map(|it| names[it].clone()), sprt)).collect();
        Self { names, schedule, matches, first_faults: BTreeMap::new() }
    }

    /// Counts the game with this index in the schedule.
    pub fn add(&mut self, index: u32, ending: &Ending, fingerprint: Option<Fingerprint>) {
        let fixture = self.schedule.fixture(index);
        self.matches[fixture.pair].add(fixture.number, ending, fingerprint);
        if let Some((winner, cause)) = ending.winner.zip(Cause::FORFEITS.iter().position(|&it| it == ending.cause)) {
            let fault = (index, ending.detail.clone());
            let first = self.first_faults.entry((fixture.seats[(!winner).index()], cause)).or_insert(fault.clone());
            *first = fault.min(first.clone());
        }
    }

    pub fn rename(&mut self, place: usize, name: &str) {
        if self.names[place] != name {
            self.names[place] = name.to_owned();
            for (pair, standing) in self.schedule.pairs().iter().zip(&mut self.matches) {
                for (player, &place) in standing.players.iter_mut().zip(pair) {
                    player.name.clone_from(&self.names[place]);
                }
            }
        }
    }

    pub fn games(&self) -> u32 {
        self.matches.iter().map(|it| it.tally.games()).sum()
    }

    /// Fits the ratings, which takes too long to do after each of very many quick games.
    pub fn standings(&self) -> Standings {
        let (games, count) = (self.games(), self.names.len());
        let repeated: u32 = self.matches.iter().map(Standing::repeated).sum();
        let mut tallies = vec![vec![None; count]; count];
        for (&[first, second], Standing { tally, .. }) in self.schedule.pairs().iter().zip(&self.matches) {
            tallies[first][second] = Some(*tally);
            tallies[second][first] = Some(Tally { wins: tally.losses, draws: tally.draws, losses: tally.wins });
        }
        let widening = (f64::from(games) / f64::from((games - repeated).max(1))).sqrt();
        let placing = |(entry, rating): (usize, Option<crate::stats::Elo>)| {
            let sum = |part: fn(&Tally) -> u32| tallies[entry].iter().flatten().map(part).sum();
            let all @ Tally { wins, draws, losses } =
                Tally { wins: sum(|it| it.wins), draws: sum(|it| it.draws), losses: sum(|it| it.losses) };
            let Meeting { points, games } = all.into();
            let (elo, elo_error) = rating.map(|it| (tenths(it.difference), tenths(it.error * widening))).unzip();
            let (name, forfeits) = (self.names[entry].clone(), self.forfeits(entry));
            Placing { name, entry, games, points, wins, draws, losses, elo, elo_error, forfeits }
        };
        let mut players = Vec::from_iter(ratings(&tallies).into_iter().enumerate().map(placing));
        // Points decide only when all have met the same opponents.
        let is_even = self.schedule.pairings == Pairings::RoundRobin && games == self.schedule.total();
        let merit = |it: &Placing| (if is_even { it.points } else { 0.0 }, it.elo);
        players.sort_by(|one, other| merit(other).partial_cmp(&merit(one)).expect("ratings are finite"));
        let row =
            |own: &Placing| players.iter().map(|other| tallies[own.entry][other.entry].map(Meeting::from)).collect();
        Standings {
            crosstable: players.iter().map(row).collect(),
            players,
            pairings: self.schedule.pairings,
            games,
            total: self.schedule.total(),
            repeated,
        }
    }

    fn forfeits(&self, entry: usize) -> Vec<Fault> {
        let fault = |(&(_, cause), (_, detail)): (&(usize, usize), &(u32, Option<String>))| {
            let (cause, pairs) = (Cause::FORFEITS[cause], self.schedule.pairs().iter().zip(&self.matches));
            let own = pairs.filter_map(|(pair, it)| Some(&it.players[pair.iter().position(|&place| place == entry)?]));
            Fault { cause, games: own.map(|player| player.losses.get(cause)).sum(), detail: detail.clone() }
        };
        self.first_faults.range((entry, 0)..(entry + 1, 0)).map(fault).collect()
    }
}

impl From<Tally> for Meeting {
    fn from(tally: Tally) -> Self {
        Self { points: f64::from(tally.wins) + f64::from(tally.draws) / 2.0, games: tally.games() }
    }
}

/// Players with equal results then have equal ratings. Adding zero takes the sign off a negative zero.
fn tenths(elo: f64) -> f64 {
    (elo * 10.0).round() / 10.0 + 0.0
}
