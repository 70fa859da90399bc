//! Daily training.

use super::{Answer, Call, Reply, Searching};
use crate::review::Voice;
use crate::training::{
    self, Drill, DrillMove, DrillSolution, DrillStep, Enrolment, NewDeck, Training, TrainingQuery, TrainingSettings,
};

/// Gives today's queue, the decks and the progress.
#[utoipa::path(get, path = "/api/training", operation_id = "training", params(TrainingQuery),
    responses((status = OK, body = Training)))]
pub(super) fn overview(call: &Call) -> Answer {
    Reply::json(training::overview(&call.app.library, call.owner, &call.query()?)?)
}

/// Sets how many exercises a day are new.
#[utoipa::path(post, path = "/api/training/settings", operation_id = "training_settings",
    request_body = TrainingSettings, responses((status = NO_CONTENT)))]
pub(super) fn settings(call: &Call) -> Answer {
    call.json::<TrainingSettings>()?.apply(&call.app.library, call.owner)?;
    Ok(Reply::Nothing)
}

/// Adds problems, a repertoire or an ending to the training, unless it is there already.
#[utoipa::path(post, path = "/api/training/decks", operation_id = "add_deck", request_body = Enrolment,
    responses((status = OK, body = NewDeck)))]
pub(super) fn enrol(call: &Call) -> Answer {
    Reply::json(training::enrol(&call.app.library, call.owner, &call.json()?)?)
}

/// Takes a deck out of the training. Its games stay, and so does its progress, should it be added again.
#[utoipa::path(delete, path = "/api/training/decks/{id}", operation_id = "remove_deck", params(("id" = i64, Path)),
    responses((status = NO_CONTENT)))]
pub(super) fn remove(call: &Call) -> Answer {
    call.app.library.remove_deck(call.owner, call.id()?)?;
    Ok(Reply::Nothing)
}

/// Gives an exercise, without its answer.
#[utoipa::path(get, path = "/api/training/exercises/{id}", operation_id = "open_exercise",
    params(("id" = i64, Path), Voice), responses((status = OK, body = Drill)))]
pub(super) fn open(call: &Call) -> Answer {
    Reply::json(training::open(call.app, call.owner, call.id()?, call.query()?)?)
}

/// Judges a move of an exercise, and answers it.
#[utoipa::path(post, path = "/api/training/exercises/{id}/moves", operation_id = "play_exercise",
    params(("id" = i64, Path), Voice), request_body = DrillMove, responses((status = OK, body = DrillStep)))]
pub(super) fn play(call: &Call) -> Searching {
    Reply::later(training::play(call.app, call.owner, call.id()?, &call.json()?, call.query()?)?)
}

/// Tells how an exercise goes on, which counts as a failed attempt.
#[utoipa::path(post, path = "/api/training/exercises/{id}/solution", operation_id = "exercise_solution",
    params(("id" = i64, Path), Voice), request_body = DrillMove, responses((status = OK, body = DrillSolution)))]
pub(super) fn solution(call: &Call) -> Searching {
    Reply::later(training::solution(call.app, call.owner, call.id()?, &call.json()?, call.query()?)?)
}
