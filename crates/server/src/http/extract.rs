//! Reads the parts of a request, refusing a bad one in the API's own error shape.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::extract::{FromRequest, FromRequestParts, Path, Request};
use axum::http::header::CONTENT_LENGTH;
use axum::http::request::Parts;
use futures_util::StreamExt;
use serde::de::DeserializeOwned;
use utoipa::openapi::path::Parameter;

use super::guard;
use crate::App;
use crate::api::{ErrorCode, Failure};

/// The query string.
pub(crate) struct Query<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequestParts<S> for Query<T> {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Failure> {
        // A form sends its unfilled fields as `name=`, which means the same as leaving them out.
        let pairs = parts.uri.query().unwrap_or_default().split('&');
        let filled: Vec<_> = pairs.filter(|pair| !matches!(pair.split_once('='), Some((_, "")))).collect();
        let uri = format!("/?{}", filled.join("&")).parse().map_err(Failure::bad_request)?;
        match axum::extract::Query::try_from_uri(&uri) {
            Ok(query) => Ok(Self(query.0)),
            Err(rejection) => Err(Failure::bad_request(rejection.body_text())),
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
pub(crate) struct GameId(pub i64);

impl<S: Send + Sync> FromRequestParts<S> for GameId {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Failure> {
        let id = Path::from_request_parts(parts, state).await;
        id.map(|Path(id)| Self(id)).map_err(|_| Failure::new(ErrorCode::NotFound, "an id is a number"))
    }
}

/// The whole body. It is read before anything is done with it, so that one past the limit changes nothing.
pub(crate) struct Upload(pub Vec<u8>);

impl FromRequest<Arc<App>> for Upload {
    type Rejection = Failure;

    async fn from_request(request: Request, app: &Arc<App>) -> Result<Self, Failure> {
        let (limit, time) = (app.limits.upload, app.limits.upload_time);
        let too_large = || Failure::new(ErrorCode::TooLarge, format!("an upload is limited to {} MiB", limit >> 20));
        let declared = guard::text(request.headers(), CONTENT_LENGTH).and_then(|length| length.parse::<usize>().ok());
        let mut chunks = request.into_body().into_data_stream();
        if declared.is_some_and(|length| length > limit) {
            tokio::spawn(linger(chunks));
            return Err(too_large());
        }
        let read = async {
            let mut body = Vec::new();
            while let Some(chunk) = chunks.next().await {
                let chunk = chunk.map_err(|error| Failure::bad_request(format!("the upload broke off: {error}")))?;
                if body.len() + chunk.len() > limit {
                    tokio::spawn(linger(chunks));
                    return Err(too_large());
                }
                body.extend_from_slice(&chunk);
            }
            Ok(Self(body))
        };
        let too_slow = |_| Failure::bad_request(format!("an upload must arrive within {} s", time.as_secs()));
        tokio::time::timeout(time, read).await.map_err(too_slow)?
    }
}

/// Discards a refused body for a moment. Closing on a client that is still sending would lose it the refusal.
async fn linger(mut chunks: axum::body::BodyDataStream) {
    let discard = async { while let Some(Ok(_)) = chunks.next().await {} };
    tokio::time::timeout(std::time::Duration::from_secs(2), discard).await.ok();
}

/// A JSON body, whatever its `Content-Type`, so that a plain `curl -d` works.
pub(crate) struct JsonBody<T>(pub T);

impl<T: DeserializeOwned + Send + 'static> FromRequest<Arc<App>> for JsonBody<T> {
    type Rejection = Failure;

    async fn from_request(request: Request, app: &Arc<App>) -> Result<Self, Failure> {
        let Upload(body) = Upload::from_request(request, app).await?;
        app.work(move |_| parse_json(&body).map(Self)).await
    }
}

pub(crate) fn parse_json<T: DeserializeOwned>(json: &[u8]) -> Result<T, Failure> {
    let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json);
    serde_json::from_slice(json).map_err(|error| Failure::bad_request(format!("cannot read the JSON: {error}")))
}
