//! Setting up a match, with the same defaults wherever it is asked for.

mod openings;
mod request;
mod tournament_request;

use std::time::Duration;

use anyhow::Context;
pub use openings::{Book, Openings, Start};
pub use request::{MatchRequest, MatchUpdate};
use riverrook_arena::{
    LiveGame, Match, MatchSettings, Pairings, Player, PlayerKind, PlayerSpec, RandomOpenings, StartError, TimeControl,
    Tournament,
};
use riverrook_engine::EngineGame;
use riverrook_rules::Game;
pub use tournament_request::{TournamentGame, TournamentRequest, TournamentUpdate};

use crate::player;

/// For a player with no limit of any kind.
const DEFAULT_TIME_CONTROL: TimeControl = TimeControl::new(Duration::from_secs(2), Duration::from_millis(20));
/// The same for a script, which needs about a second for a search of three plies.
const SCRIPT_TIME_CONTROL: TimeControl = TimeControl::new(Duration::from_secs(10), Duration::from_secs(1));

type Players<G> = [Box<dyn Player<G>>; 2];

/// One of the players of a tournament or a match.
#[derive(derive_more::Debug)]
pub enum Entrant<G: Game> {
    Spec(Box<PlayerSpec>),
    /// Makes copies of a player that no spec can describe, such as a Python function. It has no clock.
    Custom(#[debug(skip)] Box<dyn Fn() -> Box<dyn Player<G>> + Send + Sync>),
}

impl<G: Game> From<PlayerSpec> for Entrant<G> {
    fn from(spec: PlayerSpec) -> Self {
        Self::Spec(Box::new(spec))
    }
}

/// The players that a command's arguments name. A folder stands for its scripts, and a path needs no `script=`.
pub fn line_up(arguments: &[String], mut warn: impl FnMut(&str)) -> anyhow::Result<Vec<PlayerSpec>> {
    let mut players = Vec::new();
    for text in arguments {
        let spec = PlayerSpec::from_argument(text).with_context(|| {
            let folder = if text.contains('=') { "" } else { ", and no folder has that name" };
            format!("cannot read the player {text:?}{folder}")
        })?;
        players.extend(spec.unfold(|path| {
            warn(&format!("{} is left out: a player is a .py file in the folder itself", path.display()));
        })?);
    }
    Ok(players)
}

/// A random seed, short enough to type again and exact in any JSON reader.
pub fn fresh_seed() -> u64 {
    fastrand::u32(..).into()
}

/// The player at `place`, from 0, in the tournament with this `seed`: with a limit of some kind and, if it chooses at random,
/// a seed of its own.
pub fn with_defaults(mut player: PlayerSpec, place: usize, seed: u64) -> PlayerSpec {
    if player.is_unlimited() {
        let is_script = matches!(player.kind, PlayerKind::Script(_));
        player.time_control = Some(if is_script { SCRIPT_TIME_CONTROL } else { DEFAULT_TIME_CONTROL });
    }
    player.or_seed(Some(player::seed_at(seed, place)))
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
    players = [0, 1].map(|place| {
        players[place].clone().or_movetime(MOVETIME).or_seed(seed.map(|seed| player::seed_at(seed, place)))
    });
    let started = [players[0].start_for(opening.start())?, players[1].start_for(opening.start())?];
    Ok((LiveGame::new(opening, players.map(|spec| spec.time_control)), started))
}

/// Starts all players, and checks that they can play the `openings`.
pub fn start_tournament<G: EngineGame>(
    entrants: impl IntoIterator<Item = Entrant<G>>,
    pairings: Pairings,
    settings: MatchSettings,
    openings: &Openings<G>,
    seed: u64,
) -> Result<Tournament<G>, StartError> {
    let entrants = entrants.into_iter().enumerate().map(|(place, entrant)| match entrant {
        Entrant::Spec(spec) => with_defaults(*spec, place, seed).into(),
        Entrant::Custom(make) => riverrook_arena::Entrant::custom(make),
    });
    let started = Tournament::start(entrants.collect(), pairings, settings)?;
    openings.chess960_start().map_or(Ok(()), |start| started.check_variant(start))?;
    Ok(started)
}

/// The same for a match.
pub fn start<G: EngineGame>(
    entrants: [Entrant<G>; 2],
    settings: MatchSettings,
    openings: &Openings<G>,
    seed: u64,
) -> Result<Match<G>, StartError> {
    start_tournament(entrants, Pairings::RoundRobin, settings, openings, seed).map(Match::from)
}
