//! Setting up a match, with the same defaults wherever it is asked for.

mod openings;
mod request;

use std::time::Duration;

pub use openings::{Book, Openings, Start};
pub use request::{MatchRequest, MatchUpdate};
use riverrook_arena::{LiveGame, Match, MatchSettings, Player, PlayerSpec, RandomOpenings, StartError, TimeControl};
use riverrook_engine::EngineGame;
use riverrook_rules::Game;

use crate::player;

/// For a player with no limit of any kind.
const DEFAULT_TIME_CONTROL: TimeControl = TimeControl::new(Duration::from_secs(2), Duration::from_millis(20));

type Players<G> = [Box<dyn Player<G>>; 2];

/// One of a match's two players.
#[derive(derive_more::Debug)]
pub enum Entrant<G: Game> {
    Spec(Box<PlayerSpec>),
    /// Makes copies of a player that no spec can describe, such as a Python function. It has no clock.
    Custom(#[debug(skip)] Box<dyn Fn() -> Box<dyn Player<G>>>),
}

impl<G: Game> From<PlayerSpec> for Entrant<G> {
    fn from(spec: PlayerSpec) -> Self {
        Self::Spec(Box::new(spec))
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

/// Sets up one game to watch. A `seed` also gives it an opening of its own, unless the position is given.
pub fn exhibition<G: EngineGame>(
    mut players: [PlayerSpec; 2],
    start: Start<G>,
    seed: Option<u64>,
) -> Result<(LiveGame<G>, Players<G>), StartError> {
    const MOVETIME: Duration = Duration::from_millis(300);
    const SEEDED_PLIES: u32 = 4;
    let is_given = matches!(start, Start::Given(_));
    let mut opening = start.draw(&mut fastrand::Rng::with_seed(seed.unwrap_or_else(fresh_seed)));
    if let Some(seed) = seed.filter(|_| !is_given) {
        opening = RandomOpenings::new(opening.clone(), SEEDED_PLIES, seed).next().unwrap_or(opening);
    }
    players = [0, 1]
        .map(|place| players[place].clone().or_movetime(MOVETIME).or_seed(seed.map(|seed| player::seeds(seed)[place])));
    let started = [players[0].start_for(opening.start())?, players[1].start_for(opening.start())?];
    Ok((LiveGame::new(opening, players.map(|spec| spec.time_control)), started))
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
