//! Serves the page: the copy built into the program, or a folder named by `RIVERROOK_PAGE` while it is being developed.

use std::collections::HashMap;
use std::io::Read;
use std::path::{Component, Path, PathBuf};
use std::sync::{LazyLock, OnceLock};

use crate::http::Refusal;
use axum::body::Body;
use axum::http::header::{ACCEPT_ENCODING, CACHE_CONTROL, CONTENT_ENCODING, CONTENT_TYPE, VARY};
use axum::http::{HeaderMap, Method, Uri};
use axum::response::{IntoResponse, Response};
use flate2::Compression;
use flate2::read::GzEncoder;
use riverrook_app::api::{ErrorCode, Failure};

#[derive(rust_embed::Embed)]
#[folder = "$PAGE_FOLDER"]
struct BuiltIn;

/// Each built-in file is compressed once, when it is first asked for.
static GZIPPED: LazyLock<HashMap<String, OnceLock<Vec<u8>>>> =
    LazyLock::new(|| BuiltIn::iter().map(|name| (name.into_owned(), OnceLock::new())).collect());

/// The addresses at which the page chooses its own view.
const VIEWS: [&str; 11] =
    ["/", "/play", "/analyse", "/editor", "/watch", "/library", "/lab", "/report", "/review", "/puzzles", "/train"];

/// Why there is no page, for a program built without it.
pub const MISSING_PAGE: &str =
    "this program was built without its page: install Node 20.19 or later and build it again";

/// Whether there is a page to serve.
pub fn has_page() -> bool {
    BuiltIn::iter().next().is_some() || folder().is_some()
}

fn folder() -> Option<PathBuf> {
    std::env::var_os("RIVERROOK_PAGE").map(PathBuf::from)
}

pub(crate) async fn serve(method: Method, uri: Uri, headers: HeaderMap) -> Result<Response, Refusal> {
    let is_view = VIEWS.contains(&uri.path()) || VIEWS.contains(&uri.path().trim_end_matches('/'));
    if is_view && !has_page() {
        return Err(Failure::new(ErrorCode::NotFound, MISSING_PAGE).into());
    }
    let name = if is_view { "index.html" } else { uri.path().trim_start_matches('/') };
    let not_found = || Failure::new(ErrorCode::NotFound, format!("there is nothing at {}", uri.path()));
    let response = match folder() {
        Some(folder) => from_folder(&folder, name),
        None => built_in(name, accepts_gzip(&headers)),
    }
    .ok_or_else(not_found)?;
    if method != Method::GET && method != Method::HEAD {
        return Err(Refusal::wrong_method(&method));
    }
    // An asset's name holds a hash of its content.
    let caching = if name.starts_with("assets/") { "public, max-age=31536000, immutable" } else { "no-cache" };
    let media_type = media_type(name);
    let headers = [(CONTENT_TYPE, media_type.as_str()), (CACHE_CONTROL, caching), (VARY, "Accept-Encoding")];
    Ok((headers, response).into_response())
}

fn built_in(name: &str, gzip: bool) -> Option<Response> {
    let plain = BuiltIn::get(name)?.data;
    if gzip {
        let gzipped: &'static [u8] = GZIPPED.get(name)?.get_or_init(|| compress(&plain));
        if gzipped.len() < plain.len() {
            return Some(([(CONTENT_ENCODING, "gzip")], gzipped).into_response());
        }
    }
    Some(plain.into_response())
}

fn compress(plain: &[u8]) -> Vec<u8> {
    let mut gzipped = Vec::new();
    GzEncoder::new(plain, Compression::best()).read_to_end(&mut gzipped).expect("reading from memory cannot fail");
    gzipped
}

fn from_folder(folder: &Path, name: &str) -> Option<Response> {
    let stays_inside = Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
    if !stays_inside {
        return None;
    }
    let content = std::fs::read(folder.join(name)).ok()?;
    Some(Response::new(Body::from(content)))
}

fn accepts_gzip(headers: &HeaderMap) -> bool {
    let accepted = headers.get(ACCEPT_ENCODING).and_then(|value| value.to_str().ok()).unwrap_or_default();
    accepted.split(',').any(|coding| {
        let (name, weight) = coding.split_once(';').unwrap_or((coding, ""));
        name.trim() == "gzip" && weight.trim().trim_start_matches("q=").parse() != Ok(0.0)
    })
}

fn media_type(name: &str) -> String {
    let media_type = mime_guess::from_path(name).first_or_octet_stream();
    if media_type.type_() == "text" { format!("{media_type}; charset=utf-8") } else { media_type.to_string() }
}

#[cfg(test)]
mod tests {
    use axum::http::HeaderValue;

    use super::*;

    #[test]
    fn a_name_cannot_leave_the_folder() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
        assert!(from_folder(&folder, "http/mod.rs").is_some());
        assert!(from_folder(&folder, "../Cargo.toml").is_none());
        assert!(from_folder(&folder, concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml")).is_none());
    }

    #[test]
    fn gzip_is_sent_only_to_those_who_take_it() {
        let accepts = |value| accepts_gzip(&HeaderMap::from_iter([(ACCEPT_ENCODING, HeaderValue::from_static(value))]));
        assert!(accepts("gzip, deflate, br") && accepts("br;q=1.0, gzip;q=0.5"));
        assert!(!accepts("identity") && !accepts("gzip;q=0") && !accepts_gzip(&HeaderMap::new()));
    }
}
