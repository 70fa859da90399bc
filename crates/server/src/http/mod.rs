//! What happens to every request before and after its route: guards, the visitor's cookie, headers and the log.

pub(crate) mod extract;
mod guard;

use std::sync::Arc;
use std::time::Instant;

use axum::extract::{Request, State};
use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, COOKIE, REFERRER_POLICY, SET_COOKIE, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::{HeaderMap, HeaderValue};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::App;
use crate::api::Failure;
use crate::visitors::Visitor;

const COOKIE_NAME: &str = "riverrook";
/// The longest life that browsers allow. Each visit starts it again.
const COOKIE_SECONDS: u32 = 400 * 24 * 60 * 60;
const POLICY: &str = "default-src 'self'; img-src 'self' data: blob:; font-src 'self' data:; \
                      style-src 'self' 'unsafe-inline'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

pub(crate) async fn around(State(app): State<Arc<App>>, request: Request, next: Next) -> Response {
    let (started, method, uri) = (Instant::now(), request.method().clone(), request.uri().clone());
    let mut response = admit(&app, request, next).await.into_response();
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

async fn admit(app: &App, mut request: Request, next: Next) -> Result<Response, Failure> {
    guard::check(&request, app.public)?;
    let path = request.uri().path();
    if !path.starts_with("/api/") || path == "/api/health" {
        return Ok(next.run(request).await);
    }
    let Some(limits) = app.limits.visitor else {
        request.extensions_mut().insert(Arc::new(Visitor::home()));
        return Ok(next.run(request).await);
    };
    let token = token(request.headers()).map_or_else(new_token, Ok)?;
    let visitor = app.visitors.get(&token, limits);
    visitor.count_request()?;
    let secure = if guard::text(request.headers(), "x-forwarded-proto") == Some("https") { "; Secure" } else { "" };
    let cookie = format!("{COOKIE_NAME}={token}; Path=/; Max-Age={COOKIE_SECONDS}; HttpOnly; SameSite=Lax{secure}");
    request.extensions_mut().insert(visitor);
    Ok(([(SET_COOKIE, cookie)], next.run(request).await).into_response())
}

fn token(headers: &HeaderMap) -> Option<String> {
    // Another program's cookie on the same host need not be ASCII.
    let cookies = headers.get_all(COOKIE).iter().flat_map(|line| line.as_bytes().split(|&byte| byte == b';'));
    cookies
        .filter_map(|cookie| str::from_utf8(cookie).ok()?.trim().strip_prefix(COOKIE_NAME)?.strip_prefix('='))
        .find(|token| token.len() == 32 && token.bytes().all(|byte| byte.is_ascii_hexdigit()))
        .map(str::to_owned)
}

fn new_token() -> Result<String, Failure> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(Failure::internal)?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}
