//! What a handler answers.

use serde::Serialize;

use super::{Answer, Searching};
use crate::Task;
use crate::api::Failure;
use crate::records::Download;

#[derive(Debug)]
pub enum Reply {
    Nothing,
    Json(Vec<u8>),
    /// The JSON of something new.
    Created(Vec<u8>),
    Text {
        media_type: &'static str,
        text: String,
    },
    File(Download),
    /// These games as one PGN file. It may be huge, so the front end reads them as it sends them.
    Games(Vec<i64>),
}

impl Reply {
    pub fn json(value: impl Serialize) -> Answer {
        serde_json::to_vec(&value).map(Self::Json).map_err(Failure::internal)
    }

    pub(super) fn created(value: impl Serialize) -> Answer {
        serde_json::to_vec(&value).map(Self::Created).map_err(Failure::internal)
    }

    pub(super) fn later(task: Task<impl Serialize + Send + 'static>) -> Searching {
        task.then(Self::json)
    }

    /// The HTTP status.
    pub const fn status(&self) -> u16 {
        match self {
            Self::Nothing => 204,
            Self::Created(_) => 201,
            Self::Json(_) | Self::Text { .. } | Self::File(_) | Self::Games(_) => 200,
        }
    }
}
