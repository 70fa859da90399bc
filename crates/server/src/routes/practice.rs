//! Verdicts, hints and puzzles.

use axum::http::StatusCode;
use riverrook_app::api::PositionSpec;
use riverrook_app::practice::{self, Attempt, AttemptResult, JudgeRequest, PuzzleList, PuzzleQuery};
use riverrook_app::review::Voice;
use riverrook_coach::{Hint, Verdict};

use super::Answer;
use crate::http::Refusal;
use crate::http::extract::{Id, JsonBody, Query};
use crate::visitor::Visitor;

/// Says whether a move is as good as the best, and refutes it if it is not.
#[utoipa::path(post, path = "/api/coach/judge", params(Voice), request_body = JudgeRequest,
    responses((status = OK, body = Verdict)))]
pub(super) async fn judge(
    visitor: Visitor,
    Query(voice): Query<Voice>,
    JsonBody(request): JsonBody<JudgeRequest>,
) -> Answer {
    visitor.search(move |app, _| practice::judge(app, request, voice)).await
}

/// Gives the three steps of a hint.
#[utoipa::path(post, path = "/api/coach/hint", params(Voice), request_body = PositionSpec,
    responses((status = OK, body = Hint)))]
pub(super) async fn hint(
    visitor: Visitor,
    Query(voice): Query<Voice>,
    JsonBody(position): JsonBody<PositionSpec>,
) -> Answer {
    visitor.search(move |app, _| practice::hint(app, &position, voice)).await
}

/// Lists the puzzles that reviews have made.
#[utoipa::path(get, path = "/api/puzzles", params(PuzzleQuery), responses((status = OK, body = PuzzleList)))]
pub(super) async fn puzzles(visitor: Visitor, Query(query): Query<PuzzleQuery>) -> Answer {
    visitor.answer_from_records(move |app, owner| practice::puzzles(app, owner, &query)).await
}

/// Tries a move. Any that is as good as the answer solves the puzzle, unless it came with help.
#[utoipa::path(post, path = "/api/puzzles/{id}/attempts", params(("id" = i64, Path), Voice), request_body = Attempt,
    responses((status = OK, body = AttemptResult)))]
pub(super) async fn attempt(
    visitor: Visitor,
    Id(id): Id,
    Query(voice): Query<Voice>,
    JsonBody(attempt): JsonBody<Attempt>,
) -> Answer {
    visitor.search(move |app, owner| practice::attempt(app, owner, id, attempt, voice)).await
}

/// Deletes a puzzle for good.
#[utoipa::path(delete, path = "/api/puzzles/{id}", params(("id" = i64, Path)), responses((status = NO_CONTENT)))]
pub(super) async fn delete_puzzle(visitor: Visitor, Id(id): Id) -> Result<StatusCode, Refusal> {
    visitor.work(move |app, owner| Ok(app.library.delete_puzzle(owner, id)?)).await?;
    Ok(StatusCode::NO_CONTENT)
}
