//! Questions about a position.

use axum::Json;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use riverrook_app::analysis::{BestMove, EffortQuery};
use riverrook_app::position::{CastlingRights, Faults, Position, PositionQuery, PositionSpec};
use riverrook_rules::{Notation, with_game};
use serde::Deserialize;
use utoipa::IntoParams;

use super::Answer;
use crate::http::extract::{JsonBody, Parameters, Query};
use crate::search::Searcher;
use crate::visitor::Visitor;

#[derive(Debug, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
pub(super) struct WritingQuery {
    notation: Option<Notation>,
    /// The language, such as `polish`, whose piece letters chess moves may have besides the English ones.
    letters: Option<String>,
}

/// Gives the legal moves, move texts, outcome and opening of a position.
#[utoipa::path(post, path = "/api/position", params(WritingQuery), request_body = PositionSpec,
    responses((status = OK, body = Position)))]
pub(super) async fn describe(
    visitor: Visitor,
    Query(query): Query<WritingQuery>,
    JsonBody(spec): JsonBody<PositionSpec>,
) -> Answer {
    visitor.answer(move |app, _| spec.describe(query.notation, query.letters.as_deref(), &app.limits)).await
}

/// Lists what is wrong with a start position, for a board editor.
#[utoipa::path(post, path = "/api/position/faults", request_body = PositionSpec, responses((status = OK, body = Faults)))]
pub(super) async fn faults(visitor: Visitor, JsonBody(spec): JsonBody<PositionSpec>) -> Answer {
    visitor.answer(move |_, _| Ok(spec.faults())).await
}

/// Gives the castling rights that a start position claims and those that it could have, for a board editor.
#[utoipa::path(post, path = "/api/position/castling", request_body = PositionSpec,
    responses((status = OK, body = CastlingRights)))]
pub(super) async fn castling(visitor: Visitor, JsonBody(spec): JsonBody<PositionSpec>) -> Answer {
    visitor.answer(move |_, _| Ok(spec.castling_rights())).await
}

/// Gives the engine's move.
#[utoipa::path(get, path = "/api/move", params(PositionQuery, EffortQuery), responses((status = OK, body = BestMove)))]
pub(super) async fn best_move(
    visitor: Visitor,
    Query(position): Query<PositionQuery>,
    Query(effort): Query<EffortQuery>,
    parameters: Parameters,
) -> Answer {
    parameters.refuse_all_but(&[PositionQuery::into_params(|| None), EffortQuery::into_params(|| None)].concat())?;
    let (limit, searcher) = (Some(visitor.app.limits.search_time), Searcher::new(visitor.clone()));
    let report = with_game!(position.kind(), G => {
        let task = visitor.work(move |app, _| effort.task::<G>(&position, &app.limits)).await?;
        let _memory = visitor.claim_history(&task.history)?;
        searcher.run(limit, move |running, signals| Ok(task.run(running.analyst(), signals, drop))).await?
    });
    Ok(Json(BestMove::from(report)).into_response())
}

#[derive(Debug, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct PictureQuery {
    /// Draw Black at the bottom.
    flip: Option<bool>,
}

/// Draws a position, with its last move marked.
#[utoipa::path(get, path = "/api/board.svg", params(PositionQuery, PictureQuery),
    responses((status = OK, content_type = "image/svg+xml")))]
pub(super) async fn picture(
    visitor: Visitor,
    Query(position): Query<PositionQuery>,
    Query(query): Query<PictureQuery>,
) -> Answer {
    let svg = visitor.work(move |app, _| position.picture(query.flip.unwrap_or(false), &app.limits)).await?;
    Ok(([(CONTENT_TYPE, "image/svg+xml")], svg).into_response())
}
