//! Reads the parts of a request, refusing a bad one in the API's own error shape.

use std::time::Duration;

use axum::body::BodyDataStream;
use axum::extract::{FromRequestParts, Request};
use axum::http::header::CONTENT_LENGTH;
use axum::http::request::Parts;
use futures_util::StreamExt;
use riverrook_app::api::{ErrorCode, Failure};
use riverrook_app::routes::Takes;

use super::{Refusal, guard};
use crate::visitor::Visitor;

/// Parsed JSON takes up to so many times the memory of its text, as in a long list of one-letter strings.
const JSON_GROWTH: usize = 16;

impl<S: Sync> FromRequestParts<S> for Visitor {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Refusal> {
        parts
            .extensions
            .get()
            .cloned()
            .ok_or_else(|| Failure::internal("a route outside /api/ asked for its visitor").into())
    }
}

/// The whole body. It is read before anything is done with it, so that one past the limit changes nothing.
pub(crate) async fn body(visitor: &Visitor, request: Request, takes: Takes) -> Result<Vec<u8>, Failure> {
    if takes == Takes::Nothing {
        return Ok(Vec::new());
    }
    let declared = guard::text(request.headers(), CONTENT_LENGTH).and_then(|length| length.parse().ok());
    let (mut chunks, time) = (request.into_body().into_data_stream(), visitor.service.limits.upload_time);
    let too_slow = |_| Failure::bad_request(format!("an upload must arrive within {} s", time.as_secs()));
    let body = tokio::time::timeout(time, receive(visitor, &mut chunks, declared)).await.map_err(too_slow)?;
    let body = body.inspect_err(|_| discard(chunks))?;
    if takes == Takes::Json {
        visitor.hold(body.len().saturating_mul(JSON_GROWTH))?;
    }
    Ok(body)
}

async fn receive(visitor: &Visitor, chunks: &mut BodyDataStream, declared: Option<usize>) -> Result<Vec<u8>, Failure> {
    let make_room = |length| {
        let limit = visitor.service.limits.upload;
        if length > limit {
            return Err(Failure::new(ErrorCode::TooLarge, format!("an upload is limited to {} MiB", limit >> 20)));
        }
        visitor.hold(length)
    };
    make_room(declared.unwrap_or(0))?;
    let mut body = Vec::new();
    while let Some(chunk) = chunks.next().await {
        let chunk = chunk.map_err(|error| Failure::bad_request(format!("the upload broke off: {error}")))?;
        make_room(body.len() + chunk.len())?;
        body.extend_from_slice(&chunk);
    }
    Ok(body)
}

/// Reads past a refused body for a moment. Closing on a client that is still sending would lose it the refusal.
pub(super) fn discard(mut chunks: BodyDataStream) {
    let skip = async move { while let Some(Ok(_)) = chunks.next().await {} };
    tokio::spawn(tokio::time::timeout(Duration::from_secs(2), skip));
}
