//! The review of a game in the library.
//!
//! It advances by one short search a request, and is saved after each. So it needs nothing to stop or resume it, and
//! takes its turn in the queue like any other search.

use axum::Json;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::IntoResponse;
use riverrook_app::api::{self, Failure, Language, ReviewFormat};
use riverrook_app::{App, game};
use riverrook_coach::{Html, Puzzle, Report, Review, Settings};
use riverrook_library::{Owner, Problem, SavedReview, Stored};
use riverrook_records::Format;
use riverrook_rules::Notation;
use serde::Deserialize;
use utoipa::IntoParams;

use super::Answer;
use super::records::attachment;
use crate::coach::{Voice, recast};
use crate::http::extract::{GameId, Query};
use crate::limits::cores;
use crate::search::Searcher;
use crate::shares::Purpose;
use crate::visitor::Visitor;

struct Opened {
    stored: Stored,
    review: Review,
    language: riverrook_coach::Language,
    notation: Option<Notation>,
}

impl Opened {
    fn new(app: &App, owner: &Owner, id: i64, voice: Voice) -> Result<Self, Failure> {
        let stored = app.library.get(owner, id)?;
        let notation = Notation::choose(voice.notation, stored.record.kind());
        let review = match (stored.record.clone(), app.library.review(owner, id)?) {
            (record, Some(saved)) => Review::resume(record, &saved),
            (record, None) => Review::new(record),
        };
        Ok(Self { stored, review, language: voice.language(), notation: Some(notation.map_err(Failure::bad_request)?) })
    }

    fn report(&self) -> Report {
        self.review.report(self.language, self.notation)
    }

    fn answer(&self, report: &Report) -> Result<api::Review, Failure> {
        Ok(api::Review { id: self.stored.id, ..recast(report)? })
    }

    fn save(&self, app: &App, owner: &Owner, report: &Report) -> Result<(), Failure> {
        let people = game::people(&self.stored)?;
        let own_puzzles = self.review.puzzles().into_iter().filter(|puzzle| people[puzzle.side.index()]);
        let saved = SavedReview {
            searches: self.review.save(),
            accuracy: [report.accuracy.white, report.accuracy.black].map(|accuracy| accuracy.filter(|_| report.done)),
            problems: own_puzzles.map(problem).collect(),
        };
        Ok(app.library.save_review(owner, &self.stored, &saved)?)
    }
}

fn problem(Puzzle { ply, start_fen, moves, fen, played, answer, judgement, .. }: Puzzle) -> Problem {
    Problem { ply: ply as u32, start_fen, moves, fen, played, answer, judgement: judgement.to_string() }
}

/// Gives a game's review as far as it has got, without searching.
#[utoipa::path(get, path = "/api/games/{id}/review", params(("id" = i64, Path), Voice),
    responses((status = OK, body = api::Review)))]
pub(super) async fn saved(visitor: Visitor, GameId(id): GameId, Query(voice): Query<Voice>) -> Answer {
    visitor
        .answer_from_records(move |app, owner| {
            Opened::new(app, owner, id, voice).and_then(|it| it.answer(&it.report()))
        })
        .await
}

/// Reviews a few moves more and saves them, with any puzzles. Call it until the review is done.
#[utoipa::path(post, path = "/api/games/{id}/review", params(("id" = i64, Path), Voice),
    responses((status = OK, body = api::Review)))]
pub(super) async fn advance(visitor: Visitor, GameId(id): GameId, Query(voice): Query<Voice>) -> Answer {
    let (app, owner) = (visitor.app.clone(), visitor.owner(Purpose::Play));
    let threads = if visitor.service.is_public() { 1 } else { cores() };
    let searcher = Searcher::new(visitor);
    let search = searcher.run(Some(app.limits.search_time), move |_, signals| {
        let mut opened = Opened::new(&app, &owner, id, voice)?;
        opened.review.advance(&Settings { threads, puzzles: true, signals: signals.clone(), ..Settings::default() });
        let report = opened.report();
        opened.save(&app, &owner, &report)?;
        Ok(Json(opened.answer(&report)?).into_response())
    });
    Ok(search.await?)
}

#[derive(Debug, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
pub(super) struct ExportQuery {
    /// The default is `pgn`.
    format: Option<ReviewFormat>,
    language: Option<Language>,
    notation: Option<Notation>,
}

/// Gives a game's review, as far as it has got, as annotated PGN or as a page that stands alone.
#[utoipa::path(get, path = "/api/games/{id}/review/export", params(("id" = i64, Path), ExportQuery),
    responses((status = OK, content_type = "application/octet-stream")))]
pub(super) async fn export_review(
    visitor: Visitor,
    GameId(id): GameId,
    Query(ExportQuery { format, language, notation }): Query<ExportQuery>,
) -> Answer {
    Ok(visitor
        .work_on_records(move |app, owner| {
            let Opened { review, language, notation, .. } = Opened::new(app, owner, id, Voice { language, notation })?;
            let name = format!("review-{id}");
            if format != Some(ReviewFormat::Html) {
                let pgn = review.annotated(language, notation).to_pgn(notation);
                return Ok((attachment(&name, Format::Pgn), pgn).into_response());
            }
            let (html, disposition) = (Html { language, notation }, format!("attachment; filename=\"{name}.html\""));
            let headers = [(CONTENT_TYPE, "text/html; charset=utf-8"), (CONTENT_DISPOSITION, &disposition)];
            Ok((headers, [&html.start(), &html.game(&review, 1), Html::END].concat()).into_response())
        })
        .await?)
}
