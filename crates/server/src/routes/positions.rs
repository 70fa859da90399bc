//! Questions about a position.

use axum::Json;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use riverrook_app::api::{BestMove, Failure, Faults, Position, PositionSpec};
use riverrook_app::{App, engines, position};
use riverrook_arena::Effort;
use riverrook_engine::{EngineGame, Level, Limits};
use riverrook_rules::notation::{Language, read_moves};
use riverrook_rules::svg::Picture;
use riverrook_rules::{Game, GameKind, History, Move, Notation, with_game};
use serde::Deserialize;
use utoipa::IntoParams;

use super::Answer;
use crate::http::Refusal;
use crate::http::extract::{JsonBody, Parameters, Query};
use crate::search::Searcher;
use crate::visitor::Visitor;

#[derive(Debug, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
pub(super) struct WritingQuery {
    notation: Option<Notation>,
    /// The language, such as `polish`, whose piece letters chess moves may have besides the English ones.
    letters: Option<String>,
}

/// Gives the legal moves, move texts, outcome and opening of a position.
#[utoipa::path(post, path = "/api/position", params(WritingQuery), request_body = PositionSpec,
    responses((status = OK, body = Position)))]
pub(super) async fn describe(
    visitor: Visitor,
    Query(query): Query<WritingQuery>,
    JsonBody(spec): JsonBody<PositionSpec>,
) -> Answer {
    let letters = query.letters.map_or(Ok(Language::ENGLISH), |name| name.parse()).map_err(Failure::bad_request)?;
    visitor
        .answer(move |app, _| {
            with_game!(spec.kind(), G => {
                let notation = position::notation::<G>(query.notation)?;
                Ok(Position::new(&spec.history_in::<G>(notation, letters, &app.limits)?, notation))
            })
        })
        .await
}

/// Lists what is wrong with a start position, for a board editor.
#[utoipa::path(post, path = "/api/position/faults", request_body = PositionSpec, responses((status = OK, body = Faults)))]
pub(super) async fn faults(visitor: Visitor, JsonBody(spec): JsonBody<PositionSpec>) -> Answer {
    visitor
        .answer(move |_, _| {
            let refusal = with_game!(spec.kind(), G => spec.start::<G>().err());
            Ok(Faults { faults: refusal.and_then(|refusal| refusal.faults).unwrap_or_default() })
        })
        .await
}

/// A position in a query string.
#[derive(Debug, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct PositionQuery {
    /// The default is what the FEN shows, or else chess.
    game: Option<GameKind>,
    fen: Option<String>,
    /// In any notation, separated by spaces or commas.
    moves: Option<String>,
    /// Needs `fen`.
    chess960: Option<bool>,
}

impl PositionQuery {
    fn spec(&self) -> PositionSpec {
        PositionSpec { game: self.game, fen: self.fen.clone(), chess960: self.chess960, moves: None }
    }

    fn history<G: Game>(&self, app: &App) -> Result<History<G>, Failure> {
        // Unlike a new game, a link must always give the same position.
        if self.chess960 == Some(true) && self.fen.is_none() {
            return Err(Failure::bad_request("chess960 needs a fen, to say which start position is meant"));
        }
        let mut history = History::new(self.spec().start::<G>()?);
        let moves = read_moves(history.start(), self.moves.as_deref().unwrap_or_default())?;
        if app.limits.game.is_some() {
            app.limits.check_plies(moves.len())?;
        }
        moves.into_iter().try_for_each(|mv| history.push(mv)).map_err(Failure::internal)?;
        Ok(history)
    }
}

#[derive(Debug, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct EffortQuery {
    /// The search ends at the server's time limit even if it has not reached this depth.
    depth: Option<u32>,
    /// In milliseconds. Without a depth the default is 1000.
    movetime: Option<u64>,
    /// From 1 to 20. Below 20 it needs no other limit, and its move varies from call to call.
    level: Option<i64>,
}

/// Gives the engine's move.
#[utoipa::path(get, path = "/api/move", params(PositionQuery, EffortQuery), responses((status = OK, body = BestMove)))]
pub(super) async fn best_move(
    visitor: Visitor,
    Query(position): Query<PositionQuery>,
    Query(query): Query<EffortQuery>,
    parameters: Parameters,
) -> Result<Json<BestMove>, Refusal> {
    parameters.refuse_all_but(&[PositionQuery::into_params(|| None), EffortQuery::into_params(|| None)].concat())?;
    let effort = engines::effort(query.depth, query.movetime, Some(visitor.app.limits.search_time))?;
    let level = query.level.map_or(Ok(Level::TOP), engines::level)?;
    let searcher = Searcher::new(visitor);
    with_game!(position.spec().kind(), G => Ok(Json(search::<G>(searcher, position, level, effort).await?)))
}

async fn search<G: EngineGame>(
    searcher: Searcher,
    query: PositionQuery,
    level: Level,
    effort: Effort,
) -> Result<BestMove, Failure> {
    let history = searcher.visitor.work(move |app, _| query.history::<G>(app)).await?;
    let needs_a_limit = effort.depth.is_none() && level == Level::TOP;
    let movetime = effort.movetime.or(needs_a_limit.then_some(engines::DEFAULT_MOVETIME));
    let limits = Limits { depth: effort.depth, movetime, ..Limits::default() };
    let _memory = searcher.visitor.claim_history(&history)?;
    let search = searcher.run(Some(searcher.visitor.app.limits.search_time), move |running, signals| {
        let engine = running.analyst::<G>();
        engine.set_level(level);
        engine.set_seed(fastrand::u64(..));
        let analysis = engine.search(&history, &limits, signals, &mut |_| {});
        let position = history.position();
        Ok(BestMove {
            r#move: analysis.best().map(|mv| position.write_move(mv, Notation::Coordinate)),
            score: analysis.lines[0].score.for_white(position.turn()),
            depth: analysis.depth,
            nodes: analysis.nodes,
        })
    });
    search.await
}

#[derive(Debug, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct PictureQuery {
    /// Draw Black at the bottom.
    flip: Option<bool>,
}

/// Draws a position, with its last move marked.
#[utoipa::path(get, path = "/api/board.svg", params(PositionQuery, PictureQuery),
    responses((status = OK, content_type = "image/svg+xml")))]
pub(super) async fn picture(
    visitor: Visitor,
    Query(position): Query<PositionQuery>,
    Query(query): Query<PictureQuery>,
) -> Answer {
    let flipped = query.flip.unwrap_or(false);
    let svg = visitor
        .work(move |app, _| with_game!(position.spec().kind(), G => Ok(draw(&position.history::<G>(app)?, flipped))));
    Ok(([(CONTENT_TYPE, "image/svg+xml")], svg.await?).into_response())
}

fn draw<G: Game>(history: &History<G>, flipped: bool) -> String {
    let last = history.positions().iter().zip(history.moves()).next_back();
    let last_move = last.map(|(before, &mv)| Move::new(mv.from(), before.written_target(mv)));
    Picture { flipped, last_move }.draw(history.position())
}
