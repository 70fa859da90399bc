//! Reviewing the games of a search, and the report on them.

use super::{Answer, Call, Reply, Searching};
use crate::library::GameQuery;
use crate::report::{self, Charts, FigureRequest, PlayerReport, Players, PuzzleIds, ReportRequest};
use crate::review::batch::{Backlog, BacklogRequest, StepAnswer, StepRequest};

/// Lists the games of a search that are still to be reviewed.
#[utoipa::path(post, path = "/api/backlog", request_body = BacklogRequest, responses((status = OK, body = Backlog)))]
pub(super) fn backlog(call: &Call) -> Answer {
    Reply::json(call.json::<BacklogRequest>()?.answer(&call.app.library, call.owner)?)
}

/// Reviews a few moves more of one of those games, and saves them. Call it until the game is done.
#[utoipa::path(post, path = "/api/backlog/{id}", params(("id" = i64, Path)), request_body = StepRequest,
    responses((status = OK, body = StepAnswer)))]
pub(super) fn backlog_step(call: &Call) -> Searching {
    Reply::later(call.json::<StepRequest>()?.task(call.app, call.id()?)?)
}

/// Gives the commonest names in the games of a search.
#[utoipa::path(get, path = "/api/players", params(GameQuery), responses((status = OK, body = Players)))]
pub(super) fn players(call: &Call) -> Answer {
    Reply::json(report::players(&call.app.library, call.owner, &call.query()?)?)
}

/// Says what the search's player does well and badly.
#[utoipa::path(get, path = "/api/report", params(GameQuery), responses((status = OK, body = PlayerReport)))]
pub(super) fn player_report(call: &Call) -> Answer {
    Reply::json(PlayerReport::of_search(&call.app.library, call.owner, &call.query()?)?)
}

/// Gives the report as a page that stands alone.
#[utoipa::path(post, path = "/api/report/export", request_body = ReportRequest,
    responses((status = OK, content_type = "text/html")))]
pub(super) fn export_report(call: &Call) -> Answer {
    Ok(Reply::File(call.json::<ReportRequest>()?.download(&call.app.library, call.owner)?))
}

/// Draws the report's charts.
#[utoipa::path(post, path = "/api/report/charts", request_body = ReportRequest, responses((status = OK, body = Charts)))]
pub(super) fn charts(call: &Call) -> Answer {
    Reply::json(call.json::<ReportRequest>()?.charts(&call.app.library, call.owner)?)
}

/// Lists the games or positions behind a figure of the charts.
#[utoipa::path(post, path = "/api/report/figure", request_body = FigureRequest,
    responses((status = OK, content_type = "text/html")))]
pub(super) fn figure(call: &Call) -> Answer {
    let text = call.json::<FigureRequest>()?.list(&call.app.library, call.owner)?;
    Ok(Reply::Text { media_type: "text/html; charset=utf-8", text })
}

/// Gives puzzles for the worst mistakes behind a figure, making those that do not exist yet.
#[utoipa::path(post, path = "/api/report/puzzles", request_body = FigureRequest,
    responses((status = OK, body = PuzzleIds)))]
pub(super) fn practise_figure(call: &Call) -> Answer {
    Reply::json(call.json::<FigureRequest>()?.practise(&call.app.library, call.owner)?)
}
