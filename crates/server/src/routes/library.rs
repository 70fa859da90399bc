//! The library as a whole.

use axum::body::Body;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use futures_util::{StreamExt, stream};
use riverrook_app::Limits;
use riverrook_app::api::{ErrorCode, Failure, GameList, GameQuery, ImportReport};
use riverrook_library::Imported;
use riverrook_records::{Entry, Format, ReadError, Reader};

use super::Answer;
use super::records::{attachment, read_options};
use crate::http::Refusal;
use crate::http::extract::{GameId, Query, Upload};
use crate::shares::Purpose;
use crate::visitor::Visitor;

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
pub(super) async fn search(visitor: Visitor, Query(query): Query<GameQuery>) -> Answer {
    let limit = page_size(query.limit)?;
    visitor
        .answer(move |app, owner| {
            Ok(GameList::from(app.library.search(owner, &query.filter()?, query.before, limit as usize)?))
        })
        .await
}

/// Deletes a game. It can be restored for thirty days.
#[utoipa::path(delete, path = "/api/games/{id}", params(("id" = i64, Path)),
    responses((status = NO_CONTENT)))]
pub(super) async fn delete(visitor: Visitor, GameId(id): GameId) -> Result<StatusCode, Refusal> {
    visitor.work(move |app, owner| Ok(app.library.delete(owner, &[id])?)).await?;
    visitor.app.tables.announce_change(id);
    Ok(StatusCode::NO_CONTENT)
}

/// Undoes a deletion.
#[utoipa::path(post, path = "/api/games/{id}/restore", params(("id" = i64, Path)),
    responses((status = NO_CONTENT)))]
pub(super) async fn restore(visitor: Visitor, GameId(id): GameId) -> Result<StatusCode, Refusal> {
    visitor.work(move |app, owner| Ok(app.library.restore(owner, &[id])?)).await?;
    visitor.app.tables.announce_change(id);
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Debug, serde::Deserialize, utoipa::IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
pub(super) struct ImportQuery {
    /// The file's encoding, such as `gbk` or `windows-1250`. The default is a guess.
    encoding: Option<String>,
}

/// Adds the games of a file in any format and encoding, skipping those that the library holds already.
#[utoipa::path(post, path = "/api/import", params(ImportQuery), request_body(content_type = "application/octet-stream"),
    responses((status = OK, body = ImportReport)))]
pub(super) async fn import(visitor: Visitor, Query(query): Query<ImportQuery>, Upload(file): Upload) -> Answer {
    let options = read_options(query.encoding.as_deref())?;
    let (owner, shutdown) = (visitor.owner(Purpose::Import), visitor.service.shutdown.clone());
    visitor
        .answer_from_records(move |app, _| {
            let (mut done, mut warnings, mut warning_count) = (Imported::default(), Vec::new(), 0);
            let entries = Reader::new(&file[..], options).take_while(|_| !shutdown.is_cancelled());
            let mut too_large = Vec::new();
            let entries = without_large_games(entries, &app.limits, &mut too_large);
            let result = app.library.import(&owner, entries, &mut done, |warning| {
                warning_count += 1;
                warnings.extend((warnings.len() < LISTED_WARNINGS).then_some(warning));
            });
            let Imported { added: imported, duplicates, first } = done;
            if first.is_none() && !too_large.is_empty() {
                return Err(too_large.remove(0));
            }
            warning_count += too_large.len() as u64;
            warnings.splice(..0, too_large.iter().map(ToString::to_string));
            warnings.truncate(LISTED_WARNINGS);
            let cut_short =
                shutdown.is_cancelled().then(|| Failure::new(ErrorCode::Busy, "the server is shutting down"));
            match result.map_err(Failure::from).err().or(cut_short) {
                Some(failure) if imported > 0 => {
                    Err(failure.at(format_args!("after {imported} games, which are kept")))
                }
                Some(failure) => Err(failure),
                None => Ok(ImportReport { imported, duplicates, first, warnings, warning_count }),
            }
        })
        .await
}

/// Leaves out the games that are past the server's limits, and says why in `refusals`.
fn without_large_games(
    entries: impl Iterator<Item = Result<Entry, ReadError>>,
    limits: &Limits,
    refusals: &mut Vec<Failure>,
) -> impl Iterator<Item = Result<Entry, ReadError>> {
    (1..).zip(entries).map(|(number, entry)| {
        let mut entry = entry?;
        if let Some(Err(refusal)) = entry.record.as_ref().map(|record| limits.check_record(record)) {
            refusals.push(refusal.at(format_args!("game {number} is left out")));
            entry.record = None;
        }
        Ok(entry)
    })
}

/// Gives the games that match as one PGN file, in the order in which they were added.
#[utoipa::path(get, path = "/api/export", params(GameQuery),
    responses((status = OK, content_type = "application/x-chess-pgn")))]
pub(super) async fn export(visitor: Visitor, Query(query): Query<GameQuery>) -> Answer {
    // The next chunk is fetched only when the last has been sent, so in public an unread export holds one game.
    let (games_a_chunk, chunk_bytes) = match &visitor.service.limits.public {
        Some(limits) => (1, limits.game.pgn_bytes),
        None => (GAMES_A_CHUNK, 0),
    };
    visitor.hold(chunk_bytes)?;
    let (before, limit) = (query.before, query.limit);
    let mut ids = visitor.work(move |app, owner| Ok(app.library.find(owner, &query.filter()?)?)).await?;
    ids.retain(|&id| before.is_none_or(|before| id < before));
    ids.drain(..limit.map_or(0, |limit| ids.len().saturating_sub(limit as usize)));
    let chunks: Vec<_> = ids.chunks(games_a_chunk).map(<[i64]>::to_vec).collect();
    let pgn = stream::iter(chunks).then(move |ids| {
        let visitor = visitor.clone();
        async move { visitor.work(move |app, owner| Ok(app.library.pgn(owner, &ids)?)).await }
    });
    Ok((attachment("games", Format::Pgn), Body::from_stream(pgn)).into_response())
}
