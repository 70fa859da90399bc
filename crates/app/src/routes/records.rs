//! Files in and out, with nothing stored.

use super::{Answer, Call, Reply};
use crate::records::{self, FileQuery, GameRecord, ReadQuery, ReadRecord};

/// Reads one game from a file or a paste, in any format and encoding.
#[utoipa::path(post, path = "/api/records/read", params(ReadQuery),
    request_body(content_type = "application/octet-stream"), responses((status = OK, body = ReadRecord)))]
pub(super) fn read(call: &Call) -> Answer {
    Reply::json(records::read(call.body, &call.query()?, &call.app.limits)?)
}

/// Writes a game as a file. A `Riverrook-Loss` header names each thing that the format could not hold.
#[utoipa::path(post, path = "/api/records/write", params(FileQuery), request_body = GameRecord,
    responses((status = OK, content_type = "application/octet-stream")))]
pub(super) fn write(call: &Call) -> Answer {
    Ok(Reply::File(call.query::<FileQuery>()?.file(&call.json::<GameRecord>()?.into_record()?, "game")?))
}
