//! Reviewing the games of a search, and the report on them.

use axum::response::{Html, IntoResponse};
use riverrook_app::library::GameQuery;
use riverrook_app::report::{self, Charts, FigureRequest, PlayerReport, Players, PuzzleIds, ReportRequest};
use riverrook_app::review::batch::{Backlog, BacklogRequest, StepAnswer, StepRequest};

use super::Answer;
use super::records::attachment;
use crate::http::extract::{Id, JsonBody, Query};
use crate::visitor::Visitor;

/// Lists the games of a search that are still to be reviewed.
#[utoipa::path(post, path = "/api/backlog", request_body = BacklogRequest, responses((status = OK, body = Backlog)))]
pub(super) async fn backlog(visitor: Visitor, JsonBody(request): JsonBody<BacklogRequest>) -> Answer {
    visitor.answer_from_records(move |app, owner| request.answer(&app.library, owner)).await
}

/// Reviews a few moves more of one of those games, and saves them. Call it until the game is done.
#[utoipa::path(post, path = "/api/backlog/{id}", params(("id" = i64, Path)), request_body = StepRequest,
    responses((status = OK, body = StepAnswer)))]
pub(super) async fn backlog_step(visitor: Visitor, Id(id): Id, JsonBody(request): JsonBody<StepRequest>) -> Answer {
    visitor.search(move |app, _| request.task(app, id)).await
}

/// Gives the commonest names in the games of a search.
#[utoipa::path(get, path = "/api/players", params(GameQuery), responses((status = OK, body = Players)))]
pub(super) async fn players(visitor: Visitor, Query(query): Query<GameQuery>) -> Answer {
    visitor.answer_from_records(move |app, owner| report::players(&app.library, owner, &query)).await
}

/// Says what the search's player does well and badly.
#[utoipa::path(get, path = "/api/report", params(GameQuery), responses((status = OK, body = PlayerReport)))]
pub(super) async fn player_report(visitor: Visitor, Query(query): Query<GameQuery>) -> Answer {
    visitor.answer_from_records(move |app, owner| PlayerReport::of_search(&app.library, owner, &query)).await
}

/// Gives the report as a page that stands alone.
#[utoipa::path(post, path = "/api/report/export", request_body = ReportRequest,
    responses((status = OK, content_type = "text/html")))]
pub(super) async fn export_report(visitor: Visitor, JsonBody(request): JsonBody<ReportRequest>) -> Answer {
    Ok(attachment(visitor.work_on_records(move |app, owner| request.download(&app.library, owner)).await?))
}

/// Draws the report's charts.
#[utoipa::path(post, path = "/api/report/charts", request_body = ReportRequest, responses((status = OK, body = Charts)))]
pub(super) async fn charts(visitor: Visitor, JsonBody(request): JsonBody<ReportRequest>) -> Answer {
    visitor.answer_from_records(move |app, owner| request.charts(&app.library, owner)).await
}

/// Lists the games or positions behind a figure of the charts.
#[utoipa::path(post, path = "/api/report/figure", request_body = FigureRequest,
    responses((status = OK, content_type = "text/html")))]
pub(super) async fn figure(visitor: Visitor, JsonBody(request): JsonBody<FigureRequest>) -> Answer {
    Ok(Html(visitor.work_on_records(move |app, owner| request.list(&app.library, owner)).await?).into_response())
}

/// Gives puzzles for the worst mistakes behind a figure, making those that do not exist yet.
#[utoipa::path(post, path = "/api/report/puzzles", request_body = FigureRequest,
    responses((status = OK, body = PuzzleIds)))]
pub(super) async fn practise_figure(visitor: Visitor, JsonBody(request): JsonBody<FigureRequest>) -> Answer {
    visitor.answer_from_records(move |app, owner| request.practise(&app.library, owner)).await
}
