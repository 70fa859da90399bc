//! One game of the library.

use axum::Extension;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::Response;
use riverrook_rules::with_game;

use super::records::FileQuery;
use super::{Answer, NotationQuery, Sender, Shared};
use crate::api::{ActionRequest, Failure, GameRecord, GameState, NewGame};
use crate::game::{OpenGame, with_open_game};
use crate::http::extract::{GameId, JsonBody, Query};
use crate::position;

/// Starts a game.
#[utoipa::path(post, path = "/api/games", params(NotationQuery), request_body = NewGame,
    responses((status = CREATED, body = GameState)))]
pub(super) async fn create(
    State(app): Shared,
    Extension(visitor): Sender,
    Query(query): Query<NotationQuery>,
    JsonBody(NewGame { position, white, black, time_control }): JsonBody<NewGame>,
) -> Result<(StatusCode, Response), Failure> {
    let spec = position.unwrap_or_default();
    let state = app.answer(move |app| {
        with_game!(spec.kind(), G => {
            let opening = spec.history::<G>(position::notation::<G>(query.notation)?)?;
            OpenGame::create(app, &visitor.owner, opening, [white, black], time_control)?.state(app, query.notation)
        })
    });
    Ok((StatusCode::CREATED, state.await?))
}

/// Gives a game's main line, players and clocks.
#[utoipa::path(get, path = "/api/games/{id}", params(("id" = i64, Path), NotationQuery),
    responses((status = OK, body = GameState)))]
pub(super) async fn state(
    State(app): Shared,
    Extension(visitor): Sender,
    GameId(id): GameId,
    Query(query): Query<NotationQuery>,
) -> Answer {
    app.answer(move |app| with_open_game!(app, &visitor.owner, id, game => game.state(app, query.notation))).await
}

/// Moves, takes back, resigns or offers a draw. The change is on disk before the answer is sent.
#[utoipa::path(post, path = "/api/games/{id}/actions", params(("id" = i64, Path), NotationQuery),
    request_body = ActionRequest, responses((status = OK, body = GameState)))]
pub(super) async fn act(
    State(app): Shared,
    Extension(visitor): Sender,
    GameId(id): GameId,
    Query(query): Query<NotationQuery>,
    JsonBody(request): JsonBody<ActionRequest>,
) -> Answer {
    app.answer(move |app| with_open_game!(app, &visitor.owner, id, game => game.act(app, request, query.notation)))
        .await
}

/// Gives a game with its variations and comments.
#[utoipa::path(get, path = "/api/games/{id}/record", params(("id" = i64, Path), NotationQuery),
    responses((status = OK, body = GameRecord)))]
pub(super) async fn record(
    State(app): Shared,
    Extension(visitor): Sender,
    GameId(id): GameId,
    Query(query): Query<NotationQuery>,
) -> Answer {
    app.answer(move |app| GameRecord::new(&app.library.get(&visitor.owner, id)?.record, query.notation)).await
}

/// Gives a game as a file. A `Riverrook-Loss` header names each thing that the format could not hold.
#[utoipa::path(get, path = "/api/games/{id}/export", params(("id" = i64, Path), FileQuery),
    responses((status = OK, content_type = "application/octet-stream")))]
pub(super) async fn download(
    State(app): Shared,
    Extension(visitor): Sender,
    GameId(id): GameId,
    Query(query): Query<FileQuery>,
) -> Answer {
    app.work(move |app| query.file(&app.library.get(&visitor.owner, id)?.record, &format!("game-{id}"))).await
}
