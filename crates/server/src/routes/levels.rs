//! The levels of play.

use riverrook_app::api::{Levels, RatedLevel};
use riverrook_app::game::results;
use riverrook_arena::suggested_level;
use riverrook_engine::Level;
use riverrook_rules::GameKind;
use serde::Deserialize;
use utoipa::IntoParams;

use super::Answer;
use crate::http::extract::Query;
use crate::visitor::Visitor;

#[derive(Debug, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
pub(super) struct LevelsQuery {
    /// The default is chess.
    game: Option<GameKind>,
}

/// Lists the levels with their ratings, and suggests the next one to play.
#[utoipa::path(get, path = "/api/levels", params(LevelsQuery), responses((status = OK, body = Levels)))]
pub(super) async fn list(visitor: Visitor, Query(query): Query<LevelsQuery>) -> Answer {
    let game = query.game.unwrap_or_default();
    visitor
        .answer(move |app, owner| {
            let rated = |level: Level| RatedLevel { level: level.number(), rating: level.rating(game) };
            Ok(Levels {
                levels: Level::all().map(rated).collect(),
                default: Level::GENTLE.number(),
                suggested: suggested_level(&results::against_levels(app, owner, game)?).number(),
            })
        })
        .await
}
