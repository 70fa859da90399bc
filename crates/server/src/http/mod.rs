//! What happens to every request before and after its route: guards, the visitor and their shares, headers and the log.

pub(crate) mod connections;
pub(crate) mod extract;
mod guard;
mod identity;
mod proxies;
mod refusal;

use std::sync::Arc;
use std::time::Instant;

use axum::Extension;
use axum::body::{Body, Bytes, HttpBody};
use axum::extract::{Request, State};
use axum::http::HeaderValue;
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, REFERRER_POLICY, SET_COOKIE, X_CONTENT_TYPE_OPTIONS};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use riverrook_app::api::Failure;
use riverrook_library::Owner;

use crate::Service;
use crate::shares::{Claim, Resource, Shares};
use crate::visitor::{UNCOUNTED_BYTES, Visitor};
use connections::Peer;
use identity::Token;
pub(crate) use proxies::Proxies;
pub(crate) use refusal::Refusal;

const POLICY: &str = "default-src 'self'; img-src 'self' data: blob:; font-src 'self' data:; \
                      style-src 'self' 'unsafe-inline'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

pub(crate) async fn around(
    State(service): State<Arc<Service>>,
    Extension(peer): Extension<Peer>,
    request: Request,
    next: Next,
) -> Response {
    let (started, method, uri) = (Instant::now(), request.method().clone(), request.uri().clone());
    let mut response = admit(service, peer, request, next).await.into_response();
    let headers = response.headers_mut();
    headers.entry(CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    headers.insert(CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY));
    headers.insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.insert(REFERRER_POLICY, HeaderValue::from_static("same-origin"));
    // The query is left out because it can hold what a visitor searched for.
    let (path, status) = (uri.path().escape_debug(), response.status().as_u16());
    tracing::info!("{method} {path} {status} {:.1} ms", started.elapsed().as_secs_f64() * 1e3);
    response
}

async fn admit(service: Arc<Service>, Peer(peer): Peer, mut request: Request, next: Next) -> Result<Response, Refusal> {
    guard::check(&request, service.is_public())?;
    let path = request.uri().path();
    if !path.starts_with("/api/") || path == "/api/health" {
        return Ok(next.run(request).await);
    }
    let Some(limits) = &service.limits.public else {
        let shares = service.ledger.of_server();
        request.extensions_mut().insert(Visitor::new(service, Owner::home(), shares));
        return Ok(next.run(request).await);
    };
    let (address, sent) = (service.proxies.client(peer, request.headers()), Token::sent_in(request.headers()));
    let shares = service.ledger.of_visitor(address, sent.as_ref().map(Token::number));
    let token = sent.map_or_else(Token::random, Ok)?;
    let cookie = token.cookie(request.headers());
    let visitor = Visitor::new(Arc::clone(&service), Owner::visitor(&token.0, limits.games), shares.clone());
    request.extensions_mut().insert(visitor);
    // A refusal sets the cookie too, so a browser is a newcomer only once.
    Ok(([(SET_COOKIE, cookie)], answer_within(&shares, request, next).await).into_response())
}

async fn answer_within(shares: &Shares, request: Request, next: Next) -> Result<Response, Refusal> {
    let _in_progress = match shares.count_request().and_then(|()| shares.claim(Resource::Requests)) {
        Ok(claim) => claim,
        Err(refusal) => {
            extract::discard(request.into_body().into_data_stream());
            return Err(refusal.into());
        }
    };
    let response = next.run(request).await;
    // A stream has no known size, and its route claims memory for it.
    let Some(size) = response.body().size_hint().exact().filter(|&size| size > UNCOUNTED_BYTES as u64) else {
        return Ok(response);
    };
    let claim = shares.claim_memory(size as usize);
    let claim = claim.map_err(|refusal| refusal.at("the request was carried out, but its answer is dropped"))?;
    let (head, body) = response.into_parts();
    let bytes = axum::body::to_bytes(body, usize::MAX).await.map_err(Failure::internal)?;
    Ok(Response::from_parts(head, Body::from(Bytes::from_owner(Unsent { bytes, _claim: claim }))))
}

/// An answer that counts against its shares until its last byte is sent, or its connection closes.
struct Unsent {
    bytes: Bytes,
    _claim: Claim,
}

impl AsRef<[u8]> for Unsent {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}
