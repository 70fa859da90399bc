//! Games as JSON: `{"games": [...]}`.

mod read;
mod write;

pub(crate) use self::read::{Games, is_document};
pub use self::write::GameJson;
