//! One game of the library.

use axum::http::StatusCode;
use axum::response::Response;
use riverrook_app::game::{self, ActionRequest, GameState, NewGame};
use riverrook_app::records::{FileQuery, GameRecord};

use super::records::attachment;
use super::{Answer, NotationQuery};
use crate::http::Refusal;
use crate::http::extract::{Id, JsonBody, Query};
use crate::visitor::Visitor;

/// Starts a game.
#[utoipa::path(post, path = "/api/games", params(NotationQuery), request_body = NewGame,
    responses((status = CREATED, body = GameState)))]
pub(super) async fn create(
    visitor: Visitor,
    Query(query): Query<NotationQuery>,
    JsonBody(request): JsonBody<NewGame>,
) -> Result<(StatusCode, Response), Refusal> {
    let state = visitor.answer(move |app, owner| request.start(app, owner, query.notation));
    Ok((StatusCode::CREATED, state.await?))
}

/// Gives a game's main line, players and clocks.
#[utoipa::path(get, path = "/api/games/{id}", params(("id" = i64, Path), NotationQuery),
    responses((status = OK, body = GameState)))]
pub(super) async fn state(visitor: Visitor, Id(id): Id, Query(query): Query<NotationQuery>) -> Answer {
    visitor.answer(move |app, owner| game::state(app, owner, id, query.notation)).await
}

/// Moves, takes back, resigns or offers a draw. The change is on disk before the answer is sent.
#[utoipa::path(post, path = "/api/games/{id}/actions", params(("id" = i64, Path), NotationQuery),
    request_body = ActionRequest, responses((status = OK, body = GameState)))]
pub(super) async fn act(
    visitor: Visitor,
    Id(id): Id,
    Query(query): Query<NotationQuery>,
    JsonBody(request): JsonBody<ActionRequest>,
) -> Answer {
    visitor.answer(move |app, owner| request.apply(app, owner, id, query.notation)).await
}

/// Gives a game with its variations and comments.
#[utoipa::path(get, path = "/api/games/{id}/record", params(("id" = i64, Path), NotationQuery),
    responses((status = OK, body = GameRecord)))]
pub(super) async fn record(visitor: Visitor, Id(id): Id, Query(query): Query<NotationQuery>) -> Answer {
    visitor
        .answer_from_records(move |app, owner| GameRecord::new(&app.library.get(owner, id)?.record, query.notation))
        .await
}

/// Gives a game as a file. A `Riverrook-Loss` header names each thing that the format could not hold.
#[utoipa::path(get, path = "/api/games/{id}/export", params(("id" = i64, Path), FileQuery),
    responses((status = OK, content_type = "application/octet-stream")))]
pub(super) async fn download(visitor: Visitor, Id(id): Id, Query(query): Query<FileQuery>) -> Answer {
    let stem = format!("game-{id}");
    let file = visitor.work_on_records(move |app, owner| query.file(&app.library.get(owner, id)?.record, &stem));
    Ok(attachment(file.await?))
}
