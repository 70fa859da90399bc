//! Keeps other sites from driving the server through the user's browser.

use std::net::IpAddr;

use axum::http::header::{AsHeaderName, HOST, ORIGIN, UPGRADE};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, Request};
use riverrook_app::api::{ErrorCode, Failure};

/// At home, all that is asked must be asked of a loopback name, which defeats DNS rebinding, and the API answers only
/// the server's own page. In public, other sites may link and read, but not act with a visitor's cookie.
pub(super) fn check<B>(request: &Request<B>, public: bool) -> Result<(), Failure> {
    let headers = request.headers();
    let host = text(headers, HOST).unwrap_or_default();
    if !public && !names_loopback(host) {
        let why =
            format!("the Host {host:?} is not this computer; to serve other names, start the server with --public");
        return Err(Failure::new(ErrorCode::Forbidden, why));
    }
    let acts = !request.method().is_safe() || headers.contains_key(UPGRADE);
    if !request.uri().path().starts_with("/api/") || (public && !acts) {
        return Ok(());
    }
    if let Some(site) = text(headers, "sec-fetch-site").filter(|site| !["same-origin", "none"].contains(site)) {
        return Err(Failure::new(ErrorCode::Forbidden, format!("another site sent this (Sec-Fetch-Site: {site})")));
    }
    let is_own = |origin: &str| {
        let authority = origin.strip_prefix("http://").or_else(|| origin.strip_prefix("https://").filter(|_| public));
        authority.is_some_and(|authority| authority.eq_ignore_ascii_case(host))
    };
    match text(headers, ORIGIN) {
        Some(origin) if !is_own(origin) => {
            Err(Failure::new(ErrorCode::Forbidden, format!("the Origin {origin:?} does not match the Host {host:?}")))
        }
        _ => Ok(()),
    }
}

/// A header that is not text reads as empty, which no check accepts.
pub(super) fn text(headers: &HeaderMap, name: impl AsHeaderName) -> Option<&str> {
    headers.get(name).map(|value| value.to_str().unwrap_or_default())
}

fn names_loopback(host: &str) -> bool {
    let Ok(authority) = host.parse::<Authority>() else { return false };
    let name = authority.host().trim_matches(['[', ']']);
    name.eq_ignore_ascii_case("localhost") || name.parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
}
