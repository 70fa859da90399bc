//! Questions about a position.

use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use riverrook_app::analysis::{BestMove, EffortQuery};
use riverrook_app::position::{
    CastlingRights, Faults, PictureQuery, Position, PositionQuery, PositionSpec, WritingQuery,
};
use utoipa::IntoParams;

use super::Answer;
use crate::http::extract::{JsonBody, Parameters, Query};
use crate::visitor::Visitor;

/// Gives the legal moves, move texts, outcome and opening of a position.
#[utoipa::path(post, path = "/api/position", params(WritingQuery), request_body = PositionSpec,
    responses((status = OK, body = Position)))]
pub(super) async fn describe(
    visitor: Visitor,
    Query(query): Query<WritingQuery>,
    JsonBody(spec): JsonBody<PositionSpec>,
) -> Answer {
    visitor.answer(move |app, _| spec.describe(&query, &app.limits)).await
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
    visitor.search(move |app, _| effort.task(app, &position)).await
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
