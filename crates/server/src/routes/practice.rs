//! Verdicts, hints and puzzles.

use axum::Json;
use axum::http::StatusCode;
use riverrook_app::api::{Failure, PositionSpec};
use riverrook_app::practice::{self, Attempt, AttemptResult, JudgeRequest, PuzzleList, PuzzleQuery, Question};
use riverrook_app::review::Voice;
use riverrook_coach::{Hint, Verdict};
use riverrook_engine::{EngineGame, Signals};
use riverrook_rules::with_game;

use super::Answer;
use crate::http::Refusal;
use crate::http::extract::{GameId, JsonBody, Query};
use crate::search::Searcher;
use crate::shares::Purpose;
use crate::visitor::Visitor;

/// Says whether a move is as good as the best, and refutes it if it is not.
#[utoipa::path(post, path = "/api/coach/judge", params(Voice), request_body = JudgeRequest,
    responses((status = OK, body = Verdict)))]
pub(super) async fn judge(
    visitor: Visitor,
    Query(voice): Query<Voice>,
    JsonBody(JudgeRequest { position, r#move }): JsonBody<JudgeRequest>,
) -> Result<Json<Verdict>, Refusal> {
    with_game!(position.kind(), G => {
        ask::<G, _>(visitor, position, voice, move |question, signals| question.judge(&r#move, None, signals)).await
    })
}

/// Gives the three steps of a hint.
#[utoipa::path(post, path = "/api/coach/hint", params(Voice), request_body = PositionSpec,
    responses((status = OK, body = Hint)))]
pub(super) async fn hint(
    visitor: Visitor,
    Query(voice): Query<Voice>,
    JsonBody(position): JsonBody<PositionSpec>,
) -> Result<Json<Hint>, Refusal> {
    with_game!(position.kind(), G => ask::<G, _>(visitor, position, voice, Question::hint).await)
}

/// Checks the position at once, and then waits for a turn to search.
async fn ask<G: EngineGame, T: Send + 'static>(
    visitor: Visitor,
    position: PositionSpec,
    voice: Voice,
    answer: impl FnOnce(&Question<G>, &Signals) -> Result<T, Failure> + Send + 'static,
) -> Result<Json<T>, Refusal> {
    let question = visitor.work(move |app, _| Question::new(&position, voice, &app.limits)).await?;
    let (_memory, limit) = (visitor.claim_history(&question.history)?, visitor.app.limits.search_time);
    Ok(Json(Searcher::new(visitor).run(Some(limit), move |_, signals| answer(&question, signals)).await?))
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
    GameId(id): GameId,
    Query(voice): Query<Voice>,
    JsonBody(attempt): JsonBody<Attempt>,
) -> Result<Json<AttemptResult>, Refusal> {
    let (app, owner) = (visitor.app.clone(), visitor.owner(Purpose::Play));
    let (gives_up, limit) = (attempt.r#move.is_none(), app.limits.search_time);
    let run = move |signals: &Signals| practice::attempt(&app, &owner, id, &attempt, voice, signals).map(Json);
    if gives_up {
        return Ok(visitor.work(move |_, _| run(&Signals::default())).await?);
    }
    Ok(Searcher::new(visitor).run(Some(limit), move |_, signals| run(signals)).await?)
}

/// Deletes a puzzle for good.
#[utoipa::path(delete, path = "/api/puzzles/{id}", params(("id" = i64, Path)), responses((status = NO_CONTENT)))]
pub(super) async fn delete_puzzle(visitor: Visitor, GameId(id): GameId) -> Result<StatusCode, Refusal> {
    visitor.work(move |app, owner| Ok(app.library.delete_puzzle(owner, id)?)).await?;
    Ok(StatusCode::NO_CONTENT)
}
