//! Editing the library's games.

use super::{Answer, Call, Reply};
use crate::library::{Entry, NewEntry, RevertRequest, SaveRequest};
use crate::position::NotationQuery;

/// Adds a game, even if the library has its like.
#[utoipa::path(post, path = "/api/entries", params(NotationQuery), request_body = NewEntry,
    responses((status = CREATED, body = Entry)))]
pub(super) fn add(call: &Call) -> Answer {
    Reply::created(call.json::<NewEntry>()?.add(call.app, call.owner, call.notation()?)?)
}

/// Gives a game's record with its revision and its earlier versions.
#[utoipa::path(get, path = "/api/games/{id}/entry", params(("id" = i64, Path), NotationQuery),
    responses((status = OK, body = Entry)))]
pub(super) fn open(call: &Call) -> Answer {
    Reply::json(Entry::open(call.app, call.owner, call.id()?, call.notation()?)?)
}

/// Saves over a game, and keeps what it was as a version.
#[utoipa::path(post, path = "/api/games/{id}/entry", params(("id" = i64, Path), NotationQuery),
    request_body = SaveRequest, responses((status = OK, body = Entry)))]
pub(super) fn save(call: &Call) -> Answer {
    Reply::json(call.json::<SaveRequest>()?.apply(call.app, call.owner, call.id()?, call.notation()?)?)
}

/// Brings an earlier version back.
#[utoipa::path(post, path = "/api/games/{id}/revert", params(("id" = i64, Path), NotationQuery),
    request_body = RevertRequest, responses((status = OK, body = Entry)))]
pub(super) fn revert(call: &Call) -> Answer {
    Reply::json(call.json::<RevertRequest>()?.apply(call.app, call.owner, call.id()?, call.notation()?)?)
}
