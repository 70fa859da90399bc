//! The library's collections.

use axum::Json;
use axum::http::StatusCode;
use axum::response::Response;
use riverrook_app::library::collections::{self, CollectionList, CollectionPlace, MoveRequest};
use riverrook_library::{Collection, FormerPlaces};

use super::Answer;
use crate::http::Refusal;
use crate::http::extract::{Id, JsonBody};
use crate::shares::Purpose;
use crate::visitor::Visitor;

/// Lists the collections.
#[utoipa::path(get, path = "/api/collections", operation_id = "list_collections",
    responses((status = OK, body = CollectionList)))]
pub(super) async fn list(visitor: Visitor) -> Answer {
    visitor.answer(|app, owner| collections::list(&app.library, owner)).await
}

/// Makes an empty collection.
#[utoipa::path(post, path = "/api/collections", operation_id = "create_collection", request_body = CollectionPlace,
    responses((status = CREATED, body = Collection)))]
pub(super) async fn create(
    visitor: Visitor,
    JsonBody(place): JsonBody<CollectionPlace>,
) -> Result<(StatusCode, Response), Refusal> {
    let owner = visitor.owner(Purpose::Import);
    Ok((StatusCode::CREATED, visitor.answer(move |app, _| place.create(&app.library, &owner)).await?))
}

/// Renames or moves a collection.
#[utoipa::path(post, path = "/api/collections/{id}", operation_id = "change_collection", params(("id" = i64, Path)),
    request_body = CollectionPlace, responses((status = OK, body = Collection)))]
pub(super) async fn change(visitor: Visitor, Id(id): Id, JsonBody(place): JsonBody<CollectionPlace>) -> Answer {
    visitor.answer(move |app, owner| place.apply(&app.library, owner, id)).await
}

/// Deletes a collection, with its games that are in no other and were not played here. It can be undone for thirty days.
#[utoipa::path(delete, path = "/api/collections/{id}", operation_id = "delete_collection", params(("id" = i64, Path)),
    responses((status = NO_CONTENT)))]
pub(super) async fn delete(visitor: Visitor, Id(id): Id) -> Result<StatusCode, Refusal> {
    visitor.work_on_records(move |app, owner| collections::delete(app, owner, id)).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Undoes the deletion of a collection.
#[utoipa::path(post, path = "/api/collections/{id}/restore", operation_id = "restore_collection",
    params(("id" = i64, Path)), responses((status = NO_CONTENT)))]
pub(super) async fn restore(visitor: Visitor, Id(id): Id) -> Result<StatusCode, Refusal> {
    visitor.work_on_records(move |app, owner| collections::restore(app, owner, id)).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Puts games in a collection.
#[utoipa::path(post, path = "/api/collections/move", request_body = MoveRequest, responses((status = OK, body = FormerPlaces)))]
pub(super) async fn move_games(
    visitor: Visitor,
    JsonBody(request): JsonBody<MoveRequest>,
) -> Result<Json<FormerPlaces>, Refusal> {
    let owner = visitor.owner(Purpose::Import);
    Ok(Json(visitor.work_on_records(move |app, _| request.apply(&app.library, &owner)).await?))
}

/// Undoes a move, given its answer.
#[utoipa::path(post, path = "/api/collections/move-back", request_body = FormerPlaces, responses((status = NO_CONTENT)))]
pub(super) async fn move_games_back(
    visitor: Visitor,
    JsonBody(former): JsonBody<FormerPlaces>,
) -> Result<StatusCode, Refusal> {
    let owner = visitor.owner(Purpose::Import);
    visitor.work_on_records(move |app, _| collections::move_back(&app.library, &owner, &former)).await?;
    Ok(StatusCode::NO_CONTENT)
}
