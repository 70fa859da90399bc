//! The JSON shapes of the HTTP API. The page's TypeScript types and the OpenAPI schemas are generated from these.
//!
//! A released shape only grows: fields and variants are added, never renamed or removed.

/// Declares types that cross the wire, so that each has a JSON form, a TypeScript type and an OpenAPI schema.
macro_rules! wire {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize, ts_rs::TS, utoipa::ToSchema)]
        $item
    )*};
}

mod convert;
mod general;
mod lab;
mod position;
mod socket;

pub use general::*;
pub use lab::*;
pub use position::*;
use riverrook_engine::WhiteScore;
use riverrook_library::Opening;
pub use riverrook_records::Unread;
use riverrook_rules::{Color, GameKind, Notation};
pub use socket::*;
