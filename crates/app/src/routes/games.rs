//! One game of the library.

use super::{Answer, Call, Reply};
use crate::game::{self, ActionRequest, GameState, NewGame};
use crate::position::NotationQuery;
use crate::records::{FileQuery, GameRecord};

/// Starts a game.
#[utoipa::path(post, path = "/api/games", params(NotationQuery), request_body = NewGame,
    responses((status = CREATED, body = GameState)))]
pub(super) fn create(call: &Call) -> Answer {
    Reply::created(call.json::<NewGame>()?.start(call.app, call.owner, call.notation()?)?)
}

/// Gives a game's main line, players and clocks.
#[utoipa::path(get, path = "/api/games/{id}", params(("id" = i64, Path), NotationQuery),
    responses((status = OK, body = GameState)))]
pub(super) fn state(call: &Call) -> Answer {
    Reply::json(game::state(call.app, call.owner, call.id()?, call.notation()?)?)
}

/// Moves, takes back, resigns or offers a draw. The change is on disk before the answer is sent.
#[utoipa::path(post, path = "/api/games/{id}/actions", params(("id" = i64, Path), NotationQuery),
    request_body = ActionRequest, responses((status = OK, body = GameState)))]
pub(super) fn act(call: &Call) -> Answer {
    Reply::json(call.json::<ActionRequest>()?.apply(call.app, call.owner, call.id()?, call.notation()?)?)
}

/// Gives a game with its variations and comments.
#[utoipa::path(get, path = "/api/games/{id}/record", params(("id" = i64, Path), NotationQuery),
    responses((status = OK, body = GameRecord)))]
pub(super) fn record(call: &Call) -> Answer {
    let (id, notation) = (call.id()?, call.notation()?);
    Reply::json(GameRecord::new(&call.app.library.get(call.owner, id)?.record, notation)?)
}

/// Gives a game as a file. A `Riverrook-Loss` header names each thing that the format could not hold.
#[utoipa::path(get, path = "/api/games/{id}/export", params(("id" = i64, Path), FileQuery),
    responses((status = OK, content_type = "application/octet-stream")))]
pub(super) fn download(call: &Call) -> Answer {
    let (id, query) = (call.id()?, call.query::<FileQuery>()?);
    Ok(Reply::File(query.file(&call.app.library.get(call.owner, id)?.record, &format!("game-{id}"))?))
}
