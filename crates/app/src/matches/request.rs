//! The match of the page's lab, which reports its score after each game.

use std::convert::Infallible;

use riverrook_arena::{MatchSettings, PlayerSpec, Standing, Tally};
use riverrook_engine::EngineGame;
use riverrook_rules::{Game, History, with_game};
use serde::{Deserialize, Serialize};

use super::openings::playable;
use super::{Entrant, Openings, Start};
use crate::api::{Failure, PositionSpec, ServerMessage, Tell};
use crate::player::Player;
use crate::{App, Task, engines};

const MOST_GAMES: u32 = 1000;
/// Enough to make the games differ, and few enough to leave them in the chosen position's character.
const PLIES_AFTER_A_POSITION: u16 = 4;

/// Pairs of games, each pair from a few random moves after `position`. The games are not stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct MatchRequest {
    /// Any number. It comes back in each answer.
    pub id: u32,
    pub position: PositionSpec,
    /// Two, of which neither is `human`.
    pub players: [Player; 2],
    /// From 1 to 1000.
    pub games: u32,
    pub seed: Option<u64>,
}

/// The first player's score: at the start, after each game, and at the end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS, utoipa::ToSchema)]
pub struct MatchUpdate {
    /// The `id` of the request.
    pub id: u32,
    pub names: [String; 2],
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    /// The games that `elo` and `elo_error` leave out, because they repeat earlier ones.
    pub repeated: u32,
    /// `null` at a score of 0% or 100%.
    pub elo: Option<f64>,
    /// The half-width of the 95% interval.
    pub elo_error: Option<f64>,
    /// This is the last message. Games are missing if the server's time limit has ended the match.
    pub done: bool,
}

impl MatchRequest {
    /// Tells the score at the start and after each game.
    pub fn task(self, app: &App, tell: impl Tell) -> Result<Task<ServerMessage>, Failure> {
        check_games(self.games)?;
        with_game!(self.position.kind(), G => self.of_game::<G>(app, tell))
    }

    fn of_game<G: EngineGame>(self, app: &App, tell: impl Tell) -> Result<Task<ServerMessage>, Failure> {
        let root = playable(self.position.history::<G>(G::DEFAULT_NOTATION, &app.limits)?)?;
        let [first, second] = self.players.each_ref().map(|player| spec_of(player, app, root.start()));
        let (players, seed) = ([first?, second?], self.seed.unwrap_or_else(super::fresh_seed));
        let message = move |standing: &_, done| ServerMessage::Match(MatchUpdate::new(self.id, standing, done));
        Ok(Task::new(root, app.limits.analysis_time, move |root, desk| {
            let openings = openings_after(root, seed)?;
            let settings = MatchSettings { games: self.games, ..MatchSettings::default() };
            let started =
                super::start(players.map(Entrant::from), settings, &openings, seed).map_err(engines::failed)?;
            tell(message(&started.standing(), false));
            let (standing, Ok(())) = started.run::<Infallible>(openings.series, desk.signals, |_, standing| {
                tell(message(standing, false));
                Ok(())
            });
            Ok(message(&standing, true))
        }))
    }
}

pub(super) fn check_games(games: u32) -> Result<(), Failure> {
    if !(1..=MOST_GAMES).contains(&games) {
        return Err(Failure::bad_request(format!("games must be from 1 to {MOST_GAMES}")));
    }
    Ok(())
}

pub(super) fn spec_of<G: Game>(player: &Player, app: &App, start: &G) -> Result<PlayerSpec, Failure> {
    player.to_spec(app, None, start)?.ok_or_else(|| Failure::bad_request("a person cannot play in a match"))
}

pub(super) fn openings_after<G: EngineGame>(root: History<G>, seed: u64) -> Result<Openings<G>, Failure> {
    if root.position().explicit_fen() == G::START_FEN {
        Openings::random(Start::Usual, None, seed)
    } else {
        Openings::random(Start::Given(root), Some(PLIES_AFTER_A_POSITION), seed)
    }
}

impl MatchUpdate {
    fn new(id: u32, standing: &Standing, done: bool) -> Self {
        let Tally { wins, draws, losses } = standing.tally;
        let (elo, elo_error) = standing.elo().map(|elo| (elo.difference, elo.error)).unzip();
        let names = standing.players.each_ref().map(|player| player.name.clone());
        Self { id, names, wins, draws, losses, repeated: standing.repeated(), elo, elo_error, done }
    }
}
