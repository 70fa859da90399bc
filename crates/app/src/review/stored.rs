//! The review of a game in the library.
//!
//! It advances by one short search a call, and is saved after each, so it needs nothing to stop or resume it.

use riverrook_coach::{Language, Report, Review, Settings};
use riverrook_library::{Owner, SavedReview, Stored};
use riverrook_records::{Format, with_record};
use riverrook_rules::{Color, Notation};
use serde::{Deserialize, Serialize};

use super::batch::resume;
use super::{Consultant, ReviewFormat, Voice, document};
use crate::api::Failure;
use crate::records::Download;
use crate::training::{Departure, departures};
use crate::{App, Desk, Step, Task, engines, game};

/// A game's review, as far as it has got.
#[derive(Debug, Serialize, ts_rs::TS, utoipa::ToSchema)]
#[ts(rename = "Review")]
#[schema(as = Review)]
pub struct StoredReview {
    /// The game's.
    pub id: i64,
    #[serde(flatten)]
    pub report: Report,
    /// The user's side, if that is known. The other side's mistakes make no puzzles.
    pub learner: Option<Color>,
    /// Where the game left the user's repertoire, for each side that has one.
    pub repertoire: Vec<Departure>,
}

impl StoredReview {
    fn new(
        app: &App,
        owner: &Owner,
        stored: &Stored,
        learners: &[Color],
        report: Report,
        voice: Voice,
    ) -> Result<Self, Failure> {
        let repertoire = departures(&app.library, owner, stored, learners, voice.notation_for(stored.record.kind())?)?;
        let learner = if let [side] = *learners { Some(side) } else { None };
        Ok(Self { id: stored.id, report, learner, repertoire })
    }
}

/// The sides that people played. In an imported game it is the one whose name is known as the user's, or else both.
fn learners(app: &App, owner: &Owner, stored: &Stored) -> Result<Vec<Color>, Failure> {
    let known = if stored.session.is_none() { app.library.known_learners(owner, stored.id)? } else { [false; 2] };
    let is_learner = if known.contains(&true) { known } else { game::people(stored)? };
    Ok(Color::ALL.into_iter().filter(|side| is_learner[side.index()]).collect())
}

#[derive(Debug, Deserialize, utoipa::IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
pub struct ExportQuery {
    /// The default is `pgn`.
    pub format: Option<ReviewFormat>,
    pub language: Option<Language>,
    pub notation: Option<Notation>,
}

#[derive(Debug, Deserialize, utoipa::IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
pub struct StepQuery {
    pub language: Option<Language>,
    pub notation: Option<Notation>,
    /// One of the server's `advisers`, or `riverrook`. A review that another engine made begins anew. The default is the
    /// engine that made the review.
    pub engine: Option<String>,
}

/// How a request names the coach's own engine.
const OWN_ENGINE: &str = "riverrook";

/// Gives the review without searching.
pub fn get(app: &App, owner: &Owner, id: i64, voice: Voice) -> Result<StoredReview, Failure> {
    let (stored, review) = open(app, owner, id, voice)?;
    let report = review.report(voice.language(), voice.notation);
    StoredReview::new(app, owner, &stored, &learners(app, owner, &stored)?, report, voice)
}

/// Reviews a few moves more and saves them, with a puzzle for each mistake that the user made.
pub fn advance(app: &App, id: i64, StepQuery { language, notation, engine }: StepQuery) -> Task<StoredReview> {
    let voice = Voice { language, notation };
    let first = Step::library(move |app, owner| {
        let (stored, mut review) = open(app, owner, id, voice)?;
        Ok(Step::search(move |Desk { app, signals, .. }| {
            let settings =
                Settings { threads: app.limits.review_threads, signals: signals.clone(), ..Settings::default() };
            search(app, &mut review, engine.as_deref(), settings)?;
            let report = review.report(voice.language(), voice.notation);
            Ok(Step::library(move |app, owner| save(app, owner, &stored, &review, report, voice).map(Step::Done)))
        }))
    });
    Task::Waiting { bytes: 0, limit: Some(app.limits.search_time), first }
}

fn save(
    app: &App,
    owner: &Owner,
    stored: &Stored,
    review: &Review,
    report: Report,
    voice: Voice,
) -> Result<StoredReview, Failure> {
    let learners = learners(app, owner, stored)?;
    let accuracy = report.done.then_some(report.accuracy);
    let saved = SavedReview { searches: review.save(), accuracy, puzzles: review.puzzles(&learners) };
    app.library.save_review(owner, stored, &saved)?;
    if let Some(digest) = review.digest() {
        app.library.save_digest(owner, stored, &digest, Color::ALL.map(|side| learners.contains(&side)))?;
    }
    StoredReview::new(app, owner, stored, &learners, report, voice)
}

fn search(app: &App, review: &mut Review, engine: Option<&str>, settings: Settings) -> Result<(), Failure> {
    let (maker, (judged, plies)) = (review.engine().map(String::from), review.progress());
    let name = match engine {
        // It stands even if its engine is offered no more.
        None if maker.is_some() && judged == plies => return Ok(()),
        None => maker.as_deref().filter(|&maker| app.engines.names().any(|name| name == maker)),
        Some(name) => Some(name).filter(|&name| name != OWN_ENGINE),
    };
    let Some(name) = name else {
        review.advance(&settings);
        return Ok(());
    };
    let spec = with_record!(review.record(), record => app.engines.adviser(name, record.start()))?;
    // The engine is started for each step, and one process is enough for so few positions.
    let mut consultant = Consultant::new(spec, settings.effort).map_err(Failure::internal)?;
    consultant.advance(review, &Settings { threads: 1, ..settings }).map(drop).map_err(engines::failed)
}

/// Gives the review as annotated PGN, or as a page that stands alone.
pub fn export(app: &App, owner: &Owner, id: i64, query: &ExportQuery) -> Result<Download, Failure> {
    let voice = Voice { language: query.language, notation: query.notation };
    let (_, review) = open(app, owner, id, voice)?;
    if query.format == Some(ReviewFormat::Html) {
        let (name, content) = (format!("review-{id}.html"), document(&review, ReviewFormat::Html, voice).into());
        return Ok(Download { name, media_type: "text/html; charset=utf-8", content, losses: Vec::new() });
    }
    Ok(Download::of_games(&format!("review-{id}"), Format::Pgn, document(&review, ReviewFormat::Pgn, voice).into()))
}

fn open(app: &App, owner: &Owner, id: i64, voice: Voice) -> Result<(Stored, Review), Failure> {
    let (stored, review) = resume(&app.library, owner, id)?;
    voice.notation_for(stored.record.kind())?;
    Ok((stored, review))
}
