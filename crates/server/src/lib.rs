//! Riverrook's HTTP server and page. This crate is internal: the promise is the HTTP API of `docs/http-api.md`.

#![forbid(unsafe_code)]

pub mod api;
