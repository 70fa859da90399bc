//! Verdicts, hints and puzzles.

use axum::Json;
use axum::http::StatusCode;
use riverrook_app::api::{
    Attempt, AttemptResult, Failure, Hint, JudgeRequest, Language, PositionSpec, Puzzle, PuzzleList, Verdict,
};
use riverrook_library::{self as library, Problem};
use riverrook_rules::{Game, GameKind, Notate, Notation, with_game};
use serde::Deserialize;
use utoipa::IntoParams;

use super::Answer;
use super::library::page_size;
use crate::coach::{self, Voice, recast};
use crate::http::Refusal;
use crate::http::extract::{GameId, JsonBody, Query};
use crate::search::Searcher;
use crate::visitor::Visitor;

/// Says whether a move is as good as the best, and refutes it if it is not.
#[utoipa::path(post, path = "/api/coach/judge", params(Voice), request_body = JudgeRequest,
    responses((status = OK, body = Verdict)))]
pub(super) async fn judge(
    visitor: Visitor,
    Query(voice): Query<Voice>,
    JsonBody(JudgeRequest { position, r#move }): JsonBody<JudgeRequest>,
) -> Result<Json<Verdict>, Refusal> {
    let searcher = &Searcher::new(visitor);
    with_game!(position.kind(), G => Ok(Json(coach::judge::<G>(searcher, voice, position, r#move, None).await?)))
}

/// Gives the three steps of a hint.
#[utoipa::path(post, path = "/api/coach/hint", params(Voice), request_body = PositionSpec,
    responses((status = OK, body = Hint)))]
pub(super) async fn hint(
    visitor: Visitor,
    Query(voice): Query<Voice>,
    JsonBody(spec): JsonBody<PositionSpec>,
) -> Result<Json<Hint>, Refusal> {
    let searcher = &Searcher::new(visitor);
    with_game!(spec.kind(), G => {
        Ok(Json(coach::ask::<G, _, _>(searcher, voice, spec, |coach, history, _| Ok(coach.hint(history))).await?))
    })
}

#[derive(Debug, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
pub(super) struct PuzzleQuery {
    game: Option<GameKind>,
    /// 50 by default, and 500 at most.
    limit: Option<u32>,
    /// Used for the puzzles of the game that it suits.
    notation: Option<Notation>,
    /// Taken, as on the coach's other routes, though a puzzle has no sentence.
    #[serde(rename = "language")]
    _language: Option<Language>,
}

/// Lists the puzzles that reviews have made.
#[utoipa::path(get, path = "/api/puzzles", params(PuzzleQuery), responses((status = OK, body = PuzzleList)))]
pub(super) async fn puzzles(visitor: Visitor, Query(query): Query<PuzzleQuery>) -> Answer {
    let limit = page_size(query.limit)?;
    visitor
        .answer_from_records(move |app, owner| {
            let found = app.library.puzzles(owner, query.game, limit)?;
            let puzzles = found.puzzles.into_iter().map(|puzzle| describe(puzzle, query.notation));
            Ok(PuzzleList {
                puzzles: puzzles.collect::<Result<_, _>>()?,
                unsolved: found.unsolved,
                solved: found.solved,
            })
        })
        .await
}

/// Tries a move. Any that is as good as the answer solves the puzzle, unless it came with help.
#[utoipa::path(post, path = "/api/puzzles/{id}/attempts", params(("id" = i64, Path), Voice), request_body = Attempt,
    responses((status = OK, body = AttemptResult)))]
pub(super) async fn attempt(
    visitor: Visitor,
    GameId(id): GameId,
    Query(voice): Query<Voice>,
    JsonBody(Attempt { r#move, helped }): JsonBody<Attempt>,
) -> Answer {
    let searcher = &Searcher::new(visitor.clone());
    let puzzle = visitor.work(move |app, owner| Ok(app.library.puzzle(owner, id)?)).await?;
    let (spec, answer) = (position_of(&puzzle), Some(puzzle.problem.answer));
    let verdict = match r#move {
        Some(text) => Some(with_game!(puzzle.game, G => coach::judge::<G>(searcher, voice, spec, text, answer).await?)),
        None => None,
    };
    let solved = verdict.as_ref().is_some_and(|verdict| verdict.good) && helped != Some(true);
    visitor
        .answer(move |app, owner| {
            let puzzle = describe(app.library.attempt_puzzle(owner, id, solved)?, voice.notation)?;
            Ok(AttemptResult { verdict, puzzle })
        })
        .await
}

/// Deletes a puzzle for good.
#[utoipa::path(delete, path = "/api/puzzles/{id}", params(("id" = i64, Path)), responses((status = NO_CONTENT)))]
pub(super) async fn delete_puzzle(visitor: Visitor, GameId(id): GameId) -> Result<StatusCode, Refusal> {
    visitor.work(move |app, owner| Ok(app.library.delete_puzzle(owner, id)?)).await?;
    Ok(StatusCode::NO_CONTENT)
}

fn position_of(library::Puzzle { game, problem, .. }: &library::Puzzle) -> PositionSpec {
    let (fen, moves) = (Some(problem.start_fen.clone()), Some(problem.moves.clone()));
    PositionSpec { game: Some(*game), fen, chess960: Some(false), moves }
}

fn describe(puzzle: library::Puzzle, notation: Option<Notation>) -> Result<Puzzle, Failure> {
    let position = position_of(&puzzle);
    let library::Puzzle { id, game_id, game, white, black, attempts, solved, problem } = puzzle;
    let Problem { ply, fen, played, judgement, .. } = problem;
    let notation = notation.filter(|it| it.suits(game)).unwrap_or(Notation::default_for(game));
    let (side, played) = with_game!(game, G => {
        let board = G::from_fen(&fen).map_err(Failure::internal)?;
        (board.turn(), board.write_move(board.read_move(&played).map_err(Failure::internal)?, notation))
    });
    let (game, judgement) = (game, recast(&judgement)?);
    Ok(Puzzle { id, game_id, ply, position, game, fen, side, played, judgement, white, black, attempts, solved })
}
