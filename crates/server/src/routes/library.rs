//! The library as a whole.

use std::sync::Arc;

use axum::Extension;
use axum::body::Body;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use futures_util::{StreamExt, stream};
use riverrook_library::Imported;
use riverrook_records::{Format, ReadOptions, Reader};

use super::records::attachment;
use super::{Answer, Sender, Shared};
use crate::api::{ErrorCode, Failure, GameList, GameQuery, ImportReport};
use crate::http::extract::{GameId, Parameters, Query, Upload};

const DEFAULT_PAGE: u32 = 50;
const LARGEST_PAGE: u32 = 500;
const LISTED_WARNINGS: usize = 100;
const GAMES_A_CHUNK: usize = 64;

pub(super) fn page_size(limit: Option<u32>) -> Result<u32, Failure> {
    let limit = Some(limit.unwrap_or(DEFAULT_PAGE)).filter(|limit| (1..=LARGEST_PAGE).contains(limit));
    limit.ok_or_else(|| Failure::bad_request(format!("limit must be from 1 to {LARGEST_PAGE}")))
}

/// Searches the library.
#[utoipa::path(get, path = "/api/games", params(GameQuery), responses((status = OK, body = GameList)))]
pub(super) async fn search(State(app): Shared, Extension(visitor): Sender, Query(query): Query<GameQuery>) -> Answer {
    let limit = page_size(query.limit)?;
    app.answer(move |app| {
        Ok(GameList::from(app.library.search(&visitor.owner, &query.filter()?, query.before, limit as usize)?))
    })
    .await
}

/// Deletes a game. It can be restored for thirty days.
#[utoipa::path(delete, path = "/api/games/{id}", params(("id" = i64, Path)),
    responses((status = NO_CONTENT)))]
pub(super) async fn delete(
    State(app): Shared,
    Extension(visitor): Sender,
    GameId(id): GameId,
) -> Result<StatusCode, Failure> {
    app.work(move |app| Ok(app.library.delete(&visitor.owner, &[id])?)).await?;
    app.tables.announce_change(id);
    Ok(StatusCode::NO_CONTENT)
}

/// Undoes a deletion.
#[utoipa::path(post, path = "/api/games/{id}/restore", params(("id" = i64, Path)),
    responses((status = NO_CONTENT)))]
pub(super) async fn restore(
    State(app): Shared,
    Extension(visitor): Sender,
    GameId(id): GameId,
) -> Result<StatusCode, Failure> {
    app.work(move |app| Ok(app.library.restore(&visitor.owner, &[id])?)).await?;
    app.tables.announce_change(id);
    Ok(StatusCode::NO_CONTENT)
}

/// Adds the games of a file in any format and encoding, skipping those that the library holds already.
#[utoipa::path(post, path = "/api/import", request_body(content_type = "application/octet-stream"),
    responses((status = OK, body = ImportReport)))]
pub(super) async fn import(
    State(app): Shared,
    Extension(visitor): Sender,
    parameters: Parameters,
    Upload(file): Upload,
) -> Answer {
    parameters.refuse_all_but(&[])?;
    app.answer(move |app| {
        let (mut done, mut warnings, mut warning_count) = (Imported::default(), Vec::new(), 0);
        let entries = Reader::new(&file[..], ReadOptions::default()).take_while(|_| !app.shutdown.is_cancelled());
        let result = app.library.import(&visitor.owner, entries, &mut done, |warning| {
            warning_count += 1;
            warnings.extend((warnings.len() < LISTED_WARNINGS).then_some(warning));
        });
        let Imported { added: imported, duplicates, first } = done;
        let cut_short =
            app.shutdown.is_cancelled().then(|| Failure::new(ErrorCode::Busy, "the server is shutting down"));
        match result.map_err(Failure::from).err().or(cut_short) {
            Some(failure) if imported > 0 => Err(failure.at(format_args!("after {imported} games, which are kept"))),
            Some(failure) => Err(failure),
            None => Ok(ImportReport { imported, duplicates, first, warnings, warning_count }),
        }
    })
    .await
}

/// Gives the games that match as one PGN file, in the order in which they were added.
#[utoipa::path(get, path = "/api/export", params(GameQuery),
    responses((status = OK, content_type = "application/x-chess-pgn")))]
pub(super) async fn export(State(app): Shared, Extension(visitor): Sender, Query(query): Query<GameQuery>) -> Answer {
    let (owner, before, limit) = (visitor.owner.clone(), query.before, query.limit);
    let mut ids = app.work(move |app| Ok(app.library.find(&owner, &query.filter()?)?)).await?;
    ids.retain(|&id| before.is_none_or(|before| id < before));
    ids.drain(..limit.map_or(0, |limit| ids.len().saturating_sub(limit as usize)));
    let chunks: Vec<_> = ids.chunks(GAMES_A_CHUNK).map(<[i64]>::to_vec).collect();
    let pgn = stream::iter(chunks).then(move |ids| {
        let (app, visitor) = (Arc::clone(&app), Arc::clone(&visitor));
        async move { app.work(move |app| Ok(app.library.pgn(&visitor.owner, &ids)?)).await }
    });
    Ok((attachment("games", Format::Pgn), Body::from_stream(pgn)).into_response())
}
