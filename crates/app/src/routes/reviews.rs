//! The review of a game in the library. Each step takes its turn in the queue like any other search.

use super::{Answer, Call, Reply, Searching};
use crate::review::stored::{self, ExportQuery, StepQuery};
use crate::review::{StoredReview, Voice};

/// Gives a game's review as far as it has got, without searching.
#[utoipa::path(get, path = "/api/games/{id}/review", params(("id" = i64, Path), Voice),
    responses((status = OK, body = StoredReview)))]
pub(super) fn saved(call: &Call) -> Answer {
    Reply::json(stored::get(call.app, call.owner, call.id()?, call.query()?)?)
}

/// Reviews a few moves more and saves them, with any puzzles. Call it until the review is done.
#[utoipa::path(post, path = "/api/games/{id}/review", params(("id" = i64, Path), StepQuery),
    responses((status = OK, body = StoredReview)))]
pub(super) fn advance(call: &Call) -> Searching {
    Reply::later(stored::advance(call.app, call.id()?, call.query()?))
}

/// Gives a game's review, as far as it has got, as annotated PGN or as a page that stands alone.
#[utoipa::path(get, path = "/api/games/{id}/review/export", params(("id" = i64, Path), ExportQuery),
    responses((status = OK, content_type = "application/octet-stream")))]
pub(super) fn export_review(call: &Call) -> Answer {
    Ok(Reply::File(stored::export(call.app, call.owner, call.id()?, &call.query()?)?))
}
