//! Files in and out, with nothing stored.

use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::http::{HeaderName, HeaderValue};
use axum::response::{AppendHeaders, IntoResponse, Response};
use riverrook_app::records::{self, Download, FileQuery, GameRecord, ReadQuery, ReadRecord};

use super::Answer;
use crate::http::extract::{JsonBody, Query, Upload};
use crate::visitor::Visitor;

/// Names one thing that the format could not hold.
const LOSS: HeaderName = HeaderName::from_static("riverrook-loss");

/// Reads one game from a file or a paste, in any format and encoding.
#[utoipa::path(post, path = "/api/records/read", params(ReadQuery),
    request_body(content_type = "application/octet-stream"), responses((status = OK, body = ReadRecord)))]
pub(super) async fn read(visitor: Visitor, Query(query): Query<ReadQuery>, Upload(file): Upload) -> Answer {
    visitor.answer_from_records(move |app, _| records::read(&file, &query, &app.limits)).await
}

/// Writes a game as a file. A `Riverrook-Loss` header names each thing that the format could not hold.
#[utoipa::path(post, path = "/api/records/write", params(FileQuery), request_body = GameRecord,
    responses((status = OK, content_type = "application/octet-stream")))]
pub(super) async fn write(
    visitor: Visitor,
    Query(query): Query<FileQuery>,
    JsonBody(tree): JsonBody<GameRecord>,
) -> Answer {
    Ok(attachment(visitor.work_on_records(move |_, _| query.file(&tree.into_record()?, "game")).await?))
}

pub(super) fn attachment(file: Download<impl IntoResponse>) -> Response {
    let disposition = format!("attachment; filename=\"{}\"", file.name);
    let losses = file.losses.iter().filter_map(|loss| {
        let ascii: String = loss.to_string().chars().take(200).map(|c| if c.is_ascii() { c } else { '?' }).collect();
        Some((LOSS, HeaderValue::try_from(ascii).ok()?))
    });
    let headers = [(CONTENT_TYPE, file.media_type), (CONTENT_DISPOSITION, &disposition)];
    (headers, AppendHeaders(losses), file.content).into_response()
}
