//! Setting up a match, with the same defaults wherever it is asked for.

mod openings;
mod request;

use std::fmt;
use std::time::Duration;

pub use openings::{Book, Openings, Start};
pub use request::{CheckedMatch, MatchRequest, MatchUpdate};
use riverrook_arena::{Match, MatchSettings, Player, PlayerSpec, StartError, TimeControl};
use riverrook_engine::EngineGame;
use riverrook_rules::Game;

use crate::player;

/// For a player with no limit of any kind.
const DEFAULT_TIME_CONTROL: TimeControl = TimeControl::new(Duration::from_secs(2), Duration::from_millis(20));

/// One of a match's two players.
pub enum Entrant<G: Game> {
    Spec(Box<PlayerSpec>),
    /// Makes copies of a player that no spec can describe, such as a Python function. It has no clock.
    Custom(Box<dyn Fn() -> Box<dyn Player<G>>>),
}

impl<G: Game> From<PlayerSpec> for Entrant<G> {
    fn from(spec: PlayerSpec) -> Self {
        Self::Spec(Box::new(spec))
    }
}

impl<G: Game> fmt::Debug for Entrant<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Spec(spec) => spec.fmt(f),
            Self::Custom(_) => f.write_str("Custom"),
        }
    }
}

impl<G: EngineGame> Entrant<G> {
    fn start(&self) -> Result<Box<dyn Player<G>>, StartError> {
        match self {
            Self::Spec(spec) => spec.start(),
            Self::Custom(make) => Ok(make()),
        }
    }
}

/// A random seed, short enough to type again and exact in any JSON reader.
pub fn fresh_seed() -> u64 {
    fastrand::u32(..).into()
}

/// The player at `place`, 0 or 1, in the match with this `seed`: with a limit of some kind and, if it chooses at random,
/// a seed of its own.
pub fn with_defaults(mut player: PlayerSpec, place: usize, seed: u64) -> PlayerSpec {
    if player.is_unlimited() {
        player.time_control = Some(DEFAULT_TIME_CONTROL);
    }
    player.or_seed(Some(player::seeds(seed)[place]))
}

/// Starts both players, and checks that they can play the `openings`.
pub fn start<G: EngineGame>(
    mut entrants: [Entrant<G>; 2],
    settings: MatchSettings,
    openings: &Openings<G>,
    seed: u64,
) -> Result<Match<G>, StartError> {
    let mut controls = [None; 2];
    for (place, entrant) in entrants.iter_mut().enumerate() {
        if let Entrant::Spec(spec) = entrant {
            **spec = with_defaults(*spec.clone(), place, seed);
            controls[place] = spec.time_control;
        }
    }
    let started = Match::start_with(|| Ok([entrants[0].start()?, entrants[1].start()?]), controls, settings)?;
    if let Some(start) = openings.chess960_start() {
        for player in started.players() {
            player.check_variant(start)?;
        }
    }
    Ok(started)
}
