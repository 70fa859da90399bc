//! The score of a match so far, and how its games ended.

use std::collections::HashMap;

use riverrook_rules::Reason;
use serde::{Serialize, Serializer};

use super::evidence::{Evidence, Fingerprint, Sample};
use crate::ending::{Cause, Ending};
use crate::stats::{Elo, Pentanomial, Points, Sprt, SprtStatus, Tally};
use crate::tournament::first_players_color;

/// Games counted by why they ended. In JSON every cause is present, so that scripts need no default.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CauseCounts(HashMap<Cause, u32>);

impl CauseCounts {
    pub fn get(&self, cause: Cause) -> u32 {
        self.0.get(&cause).copied().unwrap_or(0)
    }

    fn add(&mut self, cause: Cause) {
        *self.0.entry(cause).or_default() += 1;
    }
}

impl Serialize for CauseCounts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(Cause::ALL.map(|cause| (cause.code(), self.get(cause))))
    }
}

/// One of a match's two players.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Contestant {
    pub name: String,
    pub losses: CauseCounts,
}

/// The finished games of a match. Scores are the first player's.
#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    pub players: [Contestant; 2],
    pub tally: Tally,
    /// Leaves out games ended by xiangqi's chase rule, which not every engine knows.
    pub without_chase: Tally,
    pub endings: CauseCounts,
    sprt: Option<Sprt>,
    evidence: Evidence,
}

impl Standing {
    pub fn new(names: [String; 2], sprt: Option<Sprt>) -> Self {
        Self {
            players: names.map(|name| Contestant { name, losses: CauseCounts::default() }),
            tally: Tally::default(),
            without_chase: Tally::default(),
            endings: CauseCounts::default(),
            sprt,
            evidence: Evidence::default(),
        }
    }

    /// Counts the game with this index, from 0. Games may come in any order.
    pub fn add(&mut self, index: u32, ending: &Ending, fingerprint: Option<Fingerprint>) {
        let color = first_players_color(index);
        let points = Points::of(color, ending.winner);
        self.tally.add(points);
        self.endings.add(ending.cause);
        if points != Points::Draw {
            self.players[usize::from(points == Points::Win)].losses.add(ending.cause);
        }
        if ending.cause != Cause::Rules(Reason::PerpetualChase) {
            self.without_chase.add(points);
        }
        self.evidence.add(index / 2, Sample { color, points, fingerprint });
    }

    /// The games that the pairs, the Elo and the test leave out, because they repeat earlier ones.
    pub fn repeated(&self) -> u32 {
        self.tally.games() - self.evidence.tally().games()
    }

    pub fn pairs(&self) -> Pentanomial {
        self.evidence.pairs
    }

    pub fn elo(&self) -> Option<Elo> {
        self.evidence.elo()
    }

    pub fn sprt(&self) -> Option<SprtStatus> {
        self.sprt.map(|test| test.status(self.pairs()))
    }

    /// Whether a sequential test is at its end: it has its verdict, or the games only repeat and it will get none.
    pub fn is_test_over(&self) -> bool {
        self.sprt().is_some_and(|status| status.verdict.is_some() || self.evidence.has_dried_up())
    }
}

impl Serialize for Standing {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Scored {
            #[serde(flatten)]
            tally: Tally,
            games: u32,
            score: Option<f64>,
        }
        #[derive(Serialize)]
        struct Json<'a> {
            #[serde(flatten)]
            all: Scored,
            elo: Option<f64>,
            elo_error: Option<f64>,
            pairs: Pentanomial,
            repeated: u32,
            sprt: Option<SprtStatus>,
            endings: &'a CauseCounts,
            players: &'a [Contestant; 2],
            without_chase: Scored,
        }
        let scored = |tally: Tally| Scored { tally, games: tally.games(), score: tally.score() };
        let json = Json {
            all: scored(self.tally),
            elo: self.elo().map(|elo| elo.difference),
            elo_error: self.elo().map(|elo| elo.error),
            pairs: self.pairs(),
            repeated: self.repeated(),
            sprt: self.sprt(),
            endings: &self.endings,
            players: &self.players,
            without_chase: scored(self.without_chase),
        };
        json.serialize(serializer)
    }
}

#[cfg(test)]
mod tests {
    use riverrook_rules::Color;

    use super::*;

    #[test]
    fn games_are_paired_and_blamed_in_any_order() {
        let chase = Cause::Rules(Reason::PerpetualChase);
        let mut standing = Standing::new(["a".into(), "b".into()], None);
        for (index, winner, cause) in [
            (3, Some(Color::Black), chase),
            (0, Some(Color::Black), Cause::Crash),
            (4, Some(Color::White), Cause::Stall),
            (1, None, Cause::Time),
            (2, Some(Color::White), Cause::Time),
        ] {
            standing.add(index, &Ending::new(winner, cause), None);
        }
        assert_eq!(standing.tally, Tally { wins: 3, draws: 1, losses: 1 });
        assert_eq!(standing.without_chase, Tally { wins: 2, draws: 1, losses: 1 });
        assert_eq!(standing.pairs(), Pentanomial([0, 1, 0, 0, 1]));
        assert_eq!(standing.endings.get(Cause::Time), 2);
        let causes = [chase, Cause::Crash, Cause::Stall, Cause::Time];
        let losses = standing.players.map(|player| causes.map(|cause| player.losses.get(cause)));
        assert_eq!(losses, [[0, 1, 0, 0], [1, 0, 1, 1]]);
    }
}
