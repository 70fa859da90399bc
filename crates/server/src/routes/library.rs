//! The library as a whole.

use axum::body::Body;
use axum::http::StatusCode;
use futures_util::{StreamExt, stream};
use riverrook_app::library::{self, Exploration, ExplorerRequest, GAMES_A_CHUNK, GameQuery, ImportQuery, ImportReport};
use riverrook_app::records::Download;
use riverrook_library::{GameList, Neighbours};
use riverrook_records::Format;

use super::records::attachment;
use super::{Answer, NotationQuery};
use crate::http::Refusal;
use crate::http::extract::{Id, JsonBody, Query, Upload};
use crate::shares::Purpose;
use crate::visitor::Visitor;

/// Searches the library.
#[utoipa::path(get, path = "/api/games", params(GameQuery), responses((status = OK, body = GameList)))]
pub(super) async fn search(visitor: Visitor, Query(query): Query<GameQuery>) -> Answer {
    visitor.answer(move |app, owner| query.page(&app.library, owner)).await
}

/// Says where a game stands in a search, and which come before and after it.
#[utoipa::path(get, path = "/api/games/{id}/neighbours", params(("id" = i64, Path), GameQuery),
    responses((status = OK, body = Neighbours)))]
pub(super) async fn neighbours(visitor: Visitor, Id(id): Id, Query(query): Query<GameQuery>) -> Answer {
    visitor.answer(move |app, owner| query.neighbours(&app.library, owner, id)).await
}

/// Counts the moves that were played from a position.
#[utoipa::path(post, path = "/api/explorer", params(NotationQuery), request_body = ExplorerRequest,
    responses((status = OK, body = Exploration)))]
pub(super) async fn explore(
    visitor: Visitor,
    Query(query): Query<NotationQuery>,
    JsonBody(request): JsonBody<ExplorerRequest>,
) -> Answer {
    visitor.answer(move |app, owner| request.answer(app, owner, query.notation)).await
}

/// Deletes a game. It can be restored for thirty days.
#[utoipa::path(delete, path = "/api/games/{id}", params(("id" = i64, Path)), responses((status = NO_CONTENT)))]
pub(super) async fn delete(visitor: Visitor, Id(id): Id) -> Result<StatusCode, Refusal> {
    visitor.work(move |app, owner| library::delete(app, owner, id)).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Undoes a deletion.
#[utoipa::path(post, path = "/api/games/{id}/restore", params(("id" = i64, Path)), responses((status = NO_CONTENT)))]
pub(super) async fn restore(visitor: Visitor, Id(id): Id) -> Result<StatusCode, Refusal> {
    visitor.work(move |app, owner| library::restore(app, owner, id)).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Adds the games of a file in any format and encoding, skipping those that the library holds already.
#[utoipa::path(post, path = "/api/import", params(ImportQuery), request_body(content_type = "application/octet-stream"),
    responses((status = OK, body = ImportReport)))]
pub(super) async fn import(visitor: Visitor, Query(query): Query<ImportQuery>, Upload(file): Upload) -> Answer {
    let (owner, shutdown) = (visitor.owner(Purpose::Import), visitor.service.shutdown.clone());
    let is_shutting_down = move || shutdown.is_cancelled();
    visitor
        .answer_from_records(move |app, _| library::import_upload(app, &owner, &file, &query, is_shutting_down))
        .await
}

/// Gives the games that match as one PGN file, in the order in which they were added unless another is asked for.
#[utoipa::path(get, path = "/api/export", params(GameQuery),
    responses((status = OK, content_type = "application/x-chess-pgn")))]
pub(super) async fn export(visitor: Visitor, Query(query): Query<GameQuery>) -> Answer {
    // The next chunk is fetched only when the last has been sent, so in public an unread export holds one game.
    let (games_a_chunk, chunk_bytes) = match &visitor.app.limits.game {
        Some(limits) => (1, limits.pgn_bytes),
        None => (GAMES_A_CHUNK, 0),
    };
    visitor.hold(chunk_bytes)?;
    let ids = visitor.work(move |app, owner| query.ids(&app.library, owner)).await?;
    let chunks: Vec<_> = ids.chunks(games_a_chunk).map(<[i64]>::to_vec).collect();
    let pgn = stream::iter(chunks).then(move |ids| {
        let visitor = visitor.clone();
        async move { visitor.work(move |app, owner| Ok(app.library.pgn(owner, &ids)?)).await }
    });
    Ok(attachment(Download::of_games("games", Format::Pgn, Body::from_stream(pgn))))
}
