//! The JSON shapes of the HTTP API. The page's TypeScript types and the OpenAPI schemas are generated from these.
//!
//! A released shape only grows: fields and variants are added, never renamed or removed.

mod server;
mod socket;

pub use riverrook_records::Unread;
pub use server::*;
pub use socket::*;

pub use crate::failure::{ErrorCode, Failure};
pub use crate::position::{LegalMove, Position, PositionSpec};
