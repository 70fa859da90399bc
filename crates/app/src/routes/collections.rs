//! The library's collections.

use riverrook_library::{Collection, FormerPlaces};

use super::{Answer, Call, Reply};
use crate::library::collections::{self, CollectionList, CollectionPlace, MoveRequest};

/// Lists the collections.
#[utoipa::path(get, path = "/api/collections", operation_id = "list_collections",
    responses((status = OK, body = CollectionList)))]
pub(super) fn list(call: &Call) -> Answer {
    Reply::json(collections::list(&call.app.library, call.owner)?)
}

/// Makes an empty collection.
#[utoipa::path(post, path = "/api/collections", operation_id = "create_collection", request_body = CollectionPlace,
    responses((status = CREATED, body = Collection)))]
pub(super) fn create(call: &Call) -> Answer {
    Reply::created(call.json::<CollectionPlace>()?.create(&call.app.library, call.owner)?)
}

/// Renames or moves a collection.
#[utoipa::path(post, path = "/api/collections/{id}", operation_id = "change_collection", params(("id" = i64, Path)),
    request_body = CollectionPlace, responses((status = OK, body = Collection)))]
pub(super) fn change(call: &Call) -> Answer {
    Reply::json(call.json::<CollectionPlace>()?.apply(&call.app.library, call.owner, call.id()?)?)
}

/// Deletes a collection, with its games that are in no other and were not played here. It can be undone for thirty days.
#[utoipa::path(delete, path = "/api/collections/{id}", operation_id = "delete_collection", params(("id" = i64, Path)),
    responses((status = NO_CONTENT)))]
pub(super) fn delete(call: &Call) -> Answer {
    collections::delete(call.app, call.owner, call.id()?)?;
    Ok(Reply::Nothing)
}

/// Undoes the deletion of a collection.
#[utoipa::path(post, path = "/api/collections/{id}/restore", operation_id = "restore_collection",
    params(("id" = i64, Path)), responses((status = NO_CONTENT)))]
pub(super) fn restore(call: &Call) -> Answer {
    collections::restore(call.app, call.owner, call.id()?)?;
    Ok(Reply::Nothing)
}

/// Puts games in a collection.
#[utoipa::path(post, path = "/api/collections/move", request_body = MoveRequest, responses((status = OK, body = FormerPlaces)))]
pub(super) fn move_games(call: &Call) -> Answer {
    Reply::json(call.json::<MoveRequest>()?.apply(&call.app.library, call.owner)?)
}

/// Undoes a move, given its answer.
#[utoipa::path(post, path = "/api/collections/move-back", request_body = FormerPlaces, responses((status = NO_CONTENT)))]
pub(super) fn move_games_back(call: &Call) -> Answer {
    collections::move_back(&call.app.library, call.owner, &call.json()?)?;
    Ok(Reply::Nothing)
}
