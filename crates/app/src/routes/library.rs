//! The library as a whole.

use riverrook_library::{GameList, Neighbours};

use super::{Answer, Call, Parts, Reply};
use crate::api::Failure;
use crate::library::{self, Exploration, ExplorerRequest, GameQuery, ImportQuery, ImportReport, Upload};
use crate::position::NotationQuery;

/// Searches the library.
#[utoipa::path(get, path = "/api/games", params(GameQuery), responses((status = OK, body = GameList)))]
pub(super) fn search(call: &Call) -> Answer {
    Reply::json(call.query::<GameQuery>()?.page(&call.app.library, call.owner)?)
}

/// Says where a game stands in a search, and which come before and after it.
#[utoipa::path(get, path = "/api/games/{id}/neighbours", params(("id" = i64, Path), GameQuery),
    responses((status = OK, body = Neighbours)))]
pub(super) fn neighbours(call: &Call) -> Answer {
    Reply::json(call.query::<GameQuery>()?.neighbours(&call.app.library, call.owner, call.id()?)?)
}

/// Counts the moves that were played from a position.
#[utoipa::path(post, path = "/api/explorer", params(NotationQuery), request_body = ExplorerRequest,
    responses((status = OK, body = Exploration)))]
pub(super) fn explore(call: &Call) -> Answer {
    Reply::json(call.json::<ExplorerRequest>()?.answer(call.app, call.owner, call.notation()?)?)
}

/// Deletes a game. It can be restored for thirty days.
#[utoipa::path(delete, path = "/api/games/{id}", params(("id" = i64, Path)), responses((status = NO_CONTENT)))]
pub(super) fn delete(call: &Call) -> Answer {
    library::delete(call.app, call.owner, call.id()?)?;
    Ok(Reply::Nothing)
}

/// Undoes a deletion.
#[utoipa::path(post, path = "/api/games/{id}/restore", params(("id" = i64, Path)), responses((status = NO_CONTENT)))]
pub(super) fn restore(call: &Call) -> Answer {
    library::restore(call.app, call.owner, call.id()?)?;
    Ok(Reply::Nothing)
}

/// Adds the games of a file in any format and encoding, skipping those that the library holds already.
#[utoipa::path(post, path = "/api/import", params(ImportQuery), request_body(content_type = "application/octet-stream"),
    responses((status = OK, body = ImportReport)))]
pub(super) fn import<'sent>(call: &Call<'_, 'sent>) -> Result<Parts<'sent>, Failure> {
    let (mut upload, is_shutting_down) = (Upload::new(call.body, &call.query()?)?, call.is_shutting_down);
    Ok(Box::new(move |app, owner| upload.advance(app, owner, is_shutting_down)?.map(Reply::json).transpose()))
}

/// Gives the games that match as one PGN file, in the order in which they were added unless another is asked for.
#[utoipa::path(get, path = "/api/export", params(GameQuery),
    responses((status = OK, content_type = "application/x-chess-pgn")))]
pub(super) fn export(call: &Call) -> Answer {
    Ok(Reply::Games(call.query::<GameQuery>()?.ids(&call.app.library, call.owner)?))
}
