//! Editing the library's games.

use axum::http::StatusCode;
use axum::response::Response;
use riverrook_app::library::{Entry, NewEntry, RevertRequest, SaveRequest};

use super::{Answer, NotationQuery};
use crate::http::Refusal;
use crate::http::extract::{Id, JsonBody, Query};
use crate::shares::Purpose;
use crate::visitor::Visitor;

/// Adds a game, even if the library has its like.
#[utoipa::path(post, path = "/api/entries", params(NotationQuery), request_body = NewEntry,
    responses((status = CREATED, body = Entry)))]
pub(super) async fn add(
    visitor: Visitor,
    Query(query): Query<NotationQuery>,
    JsonBody(request): JsonBody<NewEntry>,
) -> Result<(StatusCode, Response), Refusal> {
    let owner = visitor.owner(Purpose::Import);
    let entry = visitor.answer_from_records(move |app, _| request.add(app, &owner, query.notation));
    Ok((StatusCode::CREATED, entry.await?))
}

/// Gives a game's record with its revision and its earlier versions.
#[utoipa::path(get, path = "/api/games/{id}/entry", params(("id" = i64, Path), NotationQuery),
    responses((status = OK, body = Entry)))]
pub(super) async fn open(visitor: Visitor, Id(id): Id, Query(query): Query<NotationQuery>) -> Answer {
    visitor.answer_from_records(move |app, owner| Entry::open(app, owner, id, query.notation)).await
}

/// Saves over a game, and keeps what it was as a version.
#[utoipa::path(post, path = "/api/games/{id}/entry", params(("id" = i64, Path), NotationQuery),
    request_body = SaveRequest, responses((status = OK, body = Entry)))]
pub(super) async fn save(
    visitor: Visitor,
    Id(id): Id,
    Query(query): Query<NotationQuery>,
    JsonBody(request): JsonBody<SaveRequest>,
) -> Answer {
    let owner = visitor.owner(Purpose::Import);
    visitor.answer_from_records(move |app, _| request.apply(app, &owner, id, query.notation)).await
}

/// Brings an earlier version back.
#[utoipa::path(post, path = "/api/games/{id}/revert", params(("id" = i64, Path), NotationQuery),
    request_body = RevertRequest, responses((status = OK, body = Entry)))]
pub(super) async fn revert(
    visitor: Visitor,
    Id(id): Id,
    Query(query): Query<NotationQuery>,
    JsonBody(request): JsonBody<RevertRequest>,
) -> Answer {
    let owner = visitor.owner(Purpose::Import);
    visitor.answer_from_records(move |app, _| request.apply(app, &owner, id, query.notation)).await
}
