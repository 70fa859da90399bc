//! Reads the parts of a request, refusing a bad one in the API's own error shape.

use std::collections::BTreeMap;
use std::time::Duration;

use axum::RequestExt;
use axum::body::BodyDataStream;
use axum::extract::{FromRequest, FromRequestParts, Path, Request};
use axum::http::header::CONTENT_LENGTH;
use axum::http::request::Parts;
use futures_util::StreamExt;
use riverrook_app::api::{ErrorCode, Failure};
use serde::de::DeserializeOwned;
use utoipa::openapi::path::Parameter;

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

/// The query string.
pub(crate) struct Query<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequestParts<S> for Query<T> {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Refusal> {
        // A form sends its unfilled fields as `name=`, which means the same as leaving them out.
        let pairs = parts.uri.query().unwrap_or_default().split('&');
        let filled: Vec<_> = pairs.filter(|pair| !matches!(pair.split_once('='), Some((_, "")))).collect();
        let uri = format!("/?{}", filled.join("&")).parse().map_err(Failure::bad_request)?;
        match axum::extract::Query::try_from_uri(&uri) {
            Ok(query) => Ok(Self(query.0)),
            Err(rejection) => Err(Failure::bad_request(rejection.body_text()).into()),
        }
    }
}

/// The whole query string, for a route that has no single type to refuse an unknown parameter.
pub(crate) type Parameters = Query<BTreeMap<String, String>>;

impl Parameters {
    pub(crate) fn refuse_all_but(&self, known: &[Parameter]) -> Result<(), Failure> {
        let known: Vec<&str> = known.iter().map(|parameter| parameter.name.as_str()).collect();
        let unknown: Vec<&str> = self.0.keys().map(String::as_str).filter(|name| !known.contains(name)).collect();
        if unknown.is_empty() {
            return Ok(());
        }
        let taken = if known.is_empty() { "none".into() } else { known.join(", ") };
        Err(Failure::bad_request(format!("unknown parameter `{}`; this route takes {taken}", unknown.join("`, `"))))
    }
}

/// The `{id}` of a route.
pub(crate) struct Id(pub i64);

impl<S: Send + Sync> FromRequestParts<S> for Id {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Refusal> {
        let id = Path::from_request_parts(parts, state).await;
        id.map(|Path(id)| Self(id)).map_err(|_| Failure::new(ErrorCode::NotFound, "an id is a number").into())
    }
}

/// The whole body. It is read before anything is done with it, so that one past the limit changes nothing.
pub(crate) struct Upload(pub Vec<u8>);

impl<S: Sync> FromRequest<S> for Upload {
    type Rejection = Refusal;

    async fn from_request(mut request: Request, _: &S) -> Result<Self, Refusal> {
        let visitor: Visitor = request.extract_parts().await?;
        let declared = guard::text(request.headers(), CONTENT_LENGTH).and_then(|length| length.parse().ok());
        let (mut chunks, time) = (request.into_body().into_data_stream(), visitor.service.limits.upload_time);
        let too_slow = |_| Failure::bad_request(format!("an upload must arrive within {} s", time.as_secs()));
        let body = tokio::time::timeout(time, receive(&visitor, &mut chunks, declared)).await.map_err(too_slow)?;
        if body.is_err() {
            discard(chunks);
        }
        Ok(Self(body?))
    }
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

/// A JSON body, whatever its `Content-Type`, so that a plain `curl -d` works.
pub(crate) struct JsonBody<T>(pub T);

impl<T: DeserializeOwned + Send + 'static, S: Send + Sync> FromRequest<S> for JsonBody<T> {
    type Rejection = Refusal;

    async fn from_request(mut request: Request, state: &S) -> Result<Self, Refusal> {
        let visitor: Visitor = request.extract_parts().await?;
        let Upload(body) = Upload::from_request(request, state).await?;
        visitor.hold(body.len().saturating_mul(JSON_GROWTH))?;
        Ok(Self(visitor.work(move |_, _| parse_json(&body)).await?))
    }
}

pub(crate) fn parse_json<T: DeserializeOwned>(json: &[u8]) -> Result<T, Failure> {
    let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json);
    serde_json::from_slice(json).map_err(|error| Failure::bad_request(format!("cannot read the JSON: {error}")))
}
