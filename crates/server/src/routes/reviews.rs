//! The review of a game in the library. Each step takes its turn in the queue like any other search.

use riverrook_app::review::stored::{self, ExportQuery, StepQuery};
use riverrook_app::review::{StoredReview, Voice};

use super::Answer;
use super::records::attachment;
use crate::http::extract::{Id, Query};
use crate::visitor::Visitor;

/// Gives a game's review as far as it has got, without searching.
#[utoipa::path(get, path = "/api/games/{id}/review", params(("id" = i64, Path), Voice),
    responses((status = OK, body = StoredReview)))]
pub(super) async fn saved(visitor: Visitor, Id(id): Id, Query(voice): Query<Voice>) -> Answer {
    visitor.answer_from_records(move |app, owner| stored::get(app, owner, id, voice)).await
}

/// Reviews a few moves more and saves them, with any puzzles. Call it until the review is done.
#[utoipa::path(post, path = "/api/games/{id}/review", params(("id" = i64, Path), StepQuery),
    responses((status = OK, body = StoredReview)))]
pub(super) async fn advance(visitor: Visitor, Id(id): Id, Query(query): Query<StepQuery>) -> Answer {
    visitor.search(move |app, _| Ok(stored::advance(app, id, query))).await
}

/// Gives a game's review, as far as it has got, as annotated PGN or as a page that stands alone.
#[utoipa::path(get, path = "/api/games/{id}/review/export", params(("id" = i64, Path), ExportQuery),
    responses((status = OK, content_type = "application/octet-stream")))]
pub(super) async fn export_review(visitor: Visitor, Id(id): Id, Query(query): Query<ExportQuery>) -> Answer {
    Ok(attachment(visitor.work_on_records(move |app, owner| stored::export(app, owner, id, &query)).await?))
}
