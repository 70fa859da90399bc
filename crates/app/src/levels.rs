//! The levels of play, and the one that a person should try next.

use riverrook_arena::{Points, suggested_level};
use riverrook_engine::Level;
use riverrook_library::Owner;
use riverrook_records::GameResult;
use riverrook_rules::{Color, GameKind};
use serde::{Deserialize, Serialize};

use crate::api::Failure;
use crate::game::Session;
use crate::{App, outcome};

/// Only so many of the latest games are looked at.
const RECENT_GAMES: u32 = 200;

#[derive(Debug, serde::Deserialize, utoipa::IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
pub struct LevelsQuery {
    /// The default is chess.
    pub game: Option<GameKind>,
}

/// The levels in one game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS, utoipa::ToSchema)]
pub struct Levels {
    pub levels: Vec<RatedLevel>,
    /// The level for someone of whom nothing is known.
    pub default: u8,
    /// The level to play next, by the latest results against levels.
    pub suggested: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS, utoipa::ToSchema)]
pub struct RatedLevel {
    pub level: u8,
    /// On the scale of engine lists in chess. In xiangqi only the differences mean anything.
    pub rating: u16,
}

pub fn list(app: &App, owner: &Owner, query: &LevelsQuery) -> Result<Levels, Failure> {
    let game = query.game.unwrap_or_default();
    let finished = app.library.finished_sessions(owner, game, RECENT_GAMES)?;
    let results = Vec::from_iter(finished.iter().filter_map(|(result, session)| against_a_level(*result, session)));
    let rated = |level: Level| RatedLevel { level: level.number(), rating: level.rating(game) };
    Ok(Levels {
        levels: Level::all().map(rated).collect(),
        default: Level::GENTLE.number(),
        suggested: suggested_level(&results).number(),
    })
}

/// The level that a person played against, and what the person scored.
fn against_a_level(result: GameResult, session: &str) -> Option<(Level, Points)> {
    let session = Session::from_json(session).ok()?;
    let person = Color::ALL.into_iter().find(|&color| session.player(color).is_person())?;
    Some((session.level(!person)?, Points::of(person, outcome::winner(result))))
}
