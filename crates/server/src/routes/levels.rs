//! The levels of play.

use riverrook_app::levels::{self, Levels};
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
    visitor.answer(move |app, owner| levels::list(app, owner, query.game.unwrap_or_default())).await
}
