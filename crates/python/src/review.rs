//! Game review for `riverrook.review`.

use pyo3::prelude::*;
use riverrook_app::review::{Consultant, ReviewFormat, Voice, document, finish};
use riverrook_coach::{Effort, Review, SearchError, Settings};
use riverrook_engine::THREADS;

use crate::background;
use crate::engine::milliseconds;
use crate::errors::{EngineError, bad_argument, named, notation_for, within, within_if_given};
use crate::objects::{self, Object};
use crate::records::Record;

/// The `engine` that is to review, given as a player.
pub fn consultant(engine: Option<&str>, effort: Effort) -> PyResult<Option<Consultant>> {
    engine.map(|spec| Consultant::new(named(spec)?, effort).map_err(bad_argument)).transpose()
}

/// The report, the annotated game, and the review as text and as a web page.
#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn review_game<'py>(
    py: Python<'py>,
    record: Record,
    nodes: Option<i128>,
    movetime: Option<i128>,
    threads: i128,
    language: &str,
    notation: Option<&str>,
    engine: Option<&str>,
) -> PyResult<(Object<'py>, Record, String, String)> {
    let effort = match (within_if_given("nodes", nodes, 1..=u64::MAX)?, milliseconds(movetime)?) {
        (Some(_), Some(_)) => return Err(bad_argument("give nodes or movetime, not both")),
        (Some(nodes), None) => Effort::Nodes(nodes),
        (None, Some(time)) => Effort::Movetime(time),
        (None, None) => Settings::default().effort,
    };
    let threads = within("threads", threads, THREADS)?;
    let (language, notation) = (named(language)?, Some(notation_for(record.0.kind(), notation)?));
    let consultant = consultant(engine, effort)?;
    let reviewed = background::run(py, |signals, _| {
        let (mut consultant, settings) =
            (consultant, Settings { effort, threads, signals: signals.clone(), ..Settings::default() });
        let mut review = Review::new(record.0.clone());
        finish(&mut review, &settings, consultant.as_mut(), drop)?;
        let voice = Voice { language: Some(language), notation };
        let documents = [ReviewFormat::Text, ReviewFormat::Html].map(|format| document(&review, format, voice));
        Ok((review.report(language, notation), review.annotated(language, notation), documents))
    })?;
    let (report, annotated, [text, page]) = reviewed.map_err(|SearchError(why)| EngineError::new_err(why))?;
    Ok((objects::plain(py, &report)?, Record(annotated), text, page))
}
