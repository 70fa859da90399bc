//! The levels of play.

use riverrook_app::levels::{self, Levels, LevelsQuery};

use super::Answer;
use crate::http::extract::Query;
use crate::visitor::Visitor;

/// Lists the levels with their ratings, and suggests the next one to play.
#[utoipa::path(get, path = "/api/levels", params(LevelsQuery), responses((status = OK, body = Levels)))]
pub(super) async fn list(visitor: Visitor, Query(query): Query<LevelsQuery>) -> Answer {
    visitor.answer(move |app, owner| levels::list(app, owner, &query)).await
}
