//! A match between two players, and its score.

mod evidence;
mod standing;
mod summary;

use std::ops::ControlFlow;
use std::time::Duration;

pub use evidence::Fingerprint;
use riverrook_engine::{EngineGame, Signals};
use riverrook_rules::History;
pub use standing::{CauseCounts, Contestant, Standing};

use crate::adjudication::Adjudication;
use crate::player::StartError;
use crate::spec::PlayerSpec;
use crate::stats::Sprt;
use crate::tournament::{Entrant, FinishedGame, Pairings, Tournament};

/// The terms of a match. Each player brings its own time control or other limits.
#[derive(Clone, Copy, Debug)]
pub struct MatchSettings {
    /// The most games to play. If it is odd, the last opening is played once.
    pub games: u32,
    /// How many games are played at a time.
    pub concurrency: usize,
    /// How far a clock may be overstepped.
    pub margin: Duration,
    pub adjudication: Adjudication,
    /// Ends the match as soon as it has a verdict, or the games only repeat.
    pub sprt: Option<Sprt>,
}

impl Default for MatchSettings {
    fn default() -> Self {
        Self { games: 100, concurrency: 1, margin: Duration::ZERO, adjudication: Adjudication::default(), sprt: None }
    }
}

impl MatchSettings {
    /// The usual length of a random opening.
    pub const RANDOM_PLIES: u16 = 8;

    /// The usual settings, with room for a sequential test to reach its verdict.
    pub fn with_sprt(sprt: Option<Sprt>) -> Self {
        match sprt {
            Some(_) => Self { games: 100_000, sprt, ..Self::default() },
            None => Self::default(),
        }
    }

    /// The even number of games for each two of so many players that gives a player about `games` in all.
    pub fn games_among(&self, players: usize) -> u32 {
        self.games.div_ceil(2 * players.saturating_sub(1).max(1) as u32) * 2
    }

    pub fn is_over(&self, standing: &Standing) -> bool {
        standing.tally.games() >= self.games || standing.is_test_over()
    }
}

/// The tournament of two players.
#[derive(Debug)]
pub struct Match<G> {
    tournament: Tournament<G>,
}

impl<G: EngineGame> Match<G> {
    /// Starts every player that the match needs, so that a mistake in naming one shows before any game.
    pub fn start(players: &[PlayerSpec; 2], settings: MatchSettings) -> Result<Self, StartError> {
        Tournament::start(players.clone().map(Entrant::from).into(), Pairings::RoundRobin, settings).map(Self::from)
    }

    /// The score before the first game.
    pub fn standing(&self) -> Standing {
        self.tournament.table().matches.remove(0)
    }

    /// Plays each opening with both colours, and reports each game as it ends, on the calling thread.
    ///
    /// Stopping `signals`, or a failing report, abandons the games in progress and keeps the others. The match stops
    /// `signals` itself when it is over.
    pub fn run<E>(
        self,
        openings: impl Iterator<Item = History<G>> + Send,
        signals: &Signals,
        mut report: impl FnMut(&FinishedGame<G>, &Standing) -> Result<(), E>,
    ) -> (Standing, Result<(), E>) {
        let games = self.tournament.games(openings);
        let mut standing = self.standing();
        let flow = self.tournament.run(games, signals, |finished| {
            standing.add(finished.index, &finished.ending, Some(Fingerprint::of(&finished.game)));
            match report(&finished, &standing) {
                Ok(()) if !standing.is_test_over() => ControlFlow::Continue(()),
                reported => ControlFlow::Break(reported),
            }
        });
        (standing, flow.break_value().unwrap_or(Ok(())))
    }
}

impl<G> From<Tournament<G>> for Match<G> {
    fn from(tournament: Tournament<G>) -> Self {
        assert_eq!(tournament.names.len(), 2, "a match has two players");
        Self { tournament }
    }
}
