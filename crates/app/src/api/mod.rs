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

mod coach;
mod convert;
mod games;
mod general;
mod lab;
mod position;
mod records;
mod socket;

pub use coach::*;
pub(crate) use convert::{recorded_score, shown_score};
pub use games::*;
pub use general::*;
pub use lab::*;
pub use position::*;
pub use records::*;
use riverrook_engine::WhiteScore;
use riverrook_records::GameResult;
use riverrook_rules::{Color, GameKind, Notation};
pub use socket::*;
