//! Daily training.

use axum::http::StatusCode;
use riverrook_app::review::Voice;
use riverrook_app::training::{
    self, Drill, DrillMove, DrillSolution, DrillStep, Enrolment, NewDeck, Training, TrainingQuery, TrainingSettings,
};

use super::Answer;
use crate::http::Refusal;
use crate::http::extract::{Id, JsonBody, Query};
use crate::shares::Purpose;
use crate::visitor::Visitor;

/// Gives today's queue, the decks and the progress.
#[utoipa::path(get, path = "/api/training", operation_id = "training", params(TrainingQuery),
    responses((status = OK, body = Training)))]
pub(super) async fn overview(visitor: Visitor, Query(query): Query<TrainingQuery>) -> Answer {
    let owner = visitor.owner(Purpose::Import);
    visitor.answer_from_records(move |app, _| training::overview(&app.library, &owner, &query)).await
}

/// Sets how many exercises a day are new.
#[utoipa::path(post, path = "/api/training/settings", operation_id = "training_settings",
    request_body = TrainingSettings, responses((status = NO_CONTENT)))]
pub(super) async fn settings(
    visitor: Visitor,
    JsonBody(settings): JsonBody<TrainingSettings>,
) -> Result<StatusCode, Refusal> {
    visitor.work(move |app, owner| settings.apply(&app.library, owner)).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Adds problems, a repertoire or an ending to the training, unless it is there already.
#[utoipa::path(post, path = "/api/training/decks", operation_id = "add_deck", request_body = Enrolment,
    responses((status = OK, body = NewDeck)))]
pub(super) async fn enrol(visitor: Visitor, JsonBody(enrolment): JsonBody<Enrolment>) -> Answer {
    visitor.answer(move |app, owner| training::enrol(&app.library, owner, &enrolment)).await
}

/// Takes a deck out of the training. Its games stay, and so does its progress, should it be added again.
#[utoipa::path(delete, path = "/api/training/decks/{id}", operation_id = "remove_deck", params(("id" = i64, Path)),
    responses((status = NO_CONTENT)))]
pub(super) async fn remove(visitor: Visitor, Id(id): Id) -> Result<StatusCode, Refusal> {
    visitor.work_on_records(move |app, owner| Ok(app.library.remove_deck(owner, id)?)).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Gives an exercise, without its answer.
#[utoipa::path(get, path = "/api/training/exercises/{id}", operation_id = "open_exercise",
    params(("id" = i64, Path), Voice), responses((status = OK, body = Drill)))]
pub(super) async fn open(visitor: Visitor, Id(id): Id, Query(voice): Query<Voice>) -> Answer {
    visitor.answer_from_records(move |app, owner| training::open(app, owner, id, voice)).await
}

/// Judges a move of an exercise, and answers it.
#[utoipa::path(post, path = "/api/training/exercises/{id}/moves", operation_id = "play_exercise",
    params(("id" = i64, Path), Voice), request_body = DrillMove, responses((status = OK, body = DrillStep)))]
pub(super) async fn play(
    visitor: Visitor,
    Id(id): Id,
    Query(voice): Query<Voice>,
    JsonBody(request): JsonBody<DrillMove>,
) -> Answer {
    visitor.search(move |app, owner| training::play(app, owner, id, &request, voice)).await
}

/// Tells how an exercise goes on, which counts as a failed attempt.
#[utoipa::path(post, path = "/api/training/exercises/{id}/solution", operation_id = "exercise_solution",
    params(("id" = i64, Path), Voice), request_body = DrillMove, responses((status = OK, body = DrillSolution)))]
pub(super) async fn solution(
    visitor: Visitor,
    Id(id): Id,
    Query(voice): Query<Voice>,
    JsonBody(request): JsonBody<DrillMove>,
) -> Answer {
    visitor.search(move |app, owner| training::solution(app, owner, id, &request, voice)).await
}
