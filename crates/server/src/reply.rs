//! A handler's reply as an HTTP answer.

use axum::body::Body;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::http::{HeaderName, HeaderValue, StatusCode};
use axum::response::{AppendHeaders, IntoResponse, Response};
use futures_util::{StreamExt, stream};
use riverrook_app::api::Failure;
use riverrook_app::library::GAMES_A_CHUNK;
use riverrook_app::records::Download;
use riverrook_app::routes::Reply;
use riverrook_records::Format;

use crate::visitor::Visitor;

/// Names one thing that the format could not hold.
const LOSS: HeaderName = HeaderName::from_static("riverrook-loss");

pub(crate) fn response(reply: Reply, visitor: Visitor) -> Result<Response, Failure> {
    let status = StatusCode::from_u16(reply.status()).map_err(Failure::internal)?;
    let content = match reply {
        Reply::Nothing => ().into_response(),
        Reply::Json(json) | Reply::Created(json) => ([(CONTENT_TYPE, "application/json")], json).into_response(),
        Reply::Text { media_type, text } => ([(CONTENT_TYPE, media_type)], text).into_response(),
        Reply::File(file) => attachment(file),
        Reply::Games(ids) => attachment(Download::of_games("games", Format::Pgn, stream_games(&ids, visitor)?)),
    };
    Ok((status, content).into_response())
}

/// The next chunk is fetched only when the last has been sent, so in public an unread export holds one game.
fn stream_games(ids: &[i64], visitor: Visitor) -> Result<Body, Failure> {
    let (games_a_chunk, chunk_bytes) = match &visitor.app.limits.game {
        Some(limits) => (1, limits.pgn_bytes),
        None => (GAMES_A_CHUNK, 0),
    };
    visitor.hold(chunk_bytes)?;
    let chunks: Vec<_> = ids.chunks(games_a_chunk).map(<[i64]>::to_vec).collect();
    Ok(Body::from_stream(stream::iter(chunks).then(move |ids| {
        let visitor = visitor.clone();
        async move { visitor.work(move |app, owner| Ok(app.library.pgn(owner, &ids)?)).await }
    })))
}

fn attachment(file: Download<impl IntoResponse>) -> Response {
    let disposition = format!("attachment; filename=\"{}\"", file.name);
    let losses = file.losses.iter().filter_map(|loss| {
        let ascii: String = loss.to_string().chars().take(200).map(|c| if c.is_ascii() { c } else { '?' }).collect();
        Some((LOSS, HeaderValue::try_from(ascii).ok()?))
    });
    let headers = [(CONTENT_TYPE, file.media_type), (CONTENT_DISPOSITION, &disposition)];
    (headers, AppendHeaders(losses), file.content).into_response()
}
