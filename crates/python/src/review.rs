//! Game review for `riverrook.review`.

use pyo3::prelude::*;
use riverrook_app::review::{ReviewFormat, Voice, document};
use riverrook_coach::{self as coach, Effort, Settings};
use riverrook_engine::THREADS;

use crate::background;
use crate::engine::milliseconds;
use crate::errors::{bad_argument, named, notation_for, within, within_if_given};
use crate::objects::{self, Object};
use crate::records::Record;

/// The report, the annotated game, and the review as text and as a web page.
#[pyfunction]
pub fn review_game<'py>(
    py: Python<'py>,
    record: Record,
    nodes: Option<i128>,
    movetime: Option<i128>,
    threads: i128,
    language: &str,
    notation: Option<&str>,
) -> PyResult<(Object<'py>, Record, String, String)> {
    let effort = match (within_if_given("nodes", nodes, 1..=u64::MAX)?, milliseconds(movetime)?) {
        (Some(_), Some(_)) => return Err(bad_argument("give nodes or movetime, not both")),
        (Some(nodes), None) => Effort::Nodes(nodes),
        (None, Some(time)) => Effort::Movetime(time),
        (None, None) => Settings::default().effort,
    };
    let threads = within("threads", threads, THREADS)?;
    let (language, notation) = (named(language)?, Some(notation_for(record.0.kind(), notation)?));
    let (report, annotated, [text, page]) = background::run(py, |signals, _| {
        let review =
            coach::review(&record.0, &Settings { effort, threads, signals: signals.clone(), ..Settings::default() });
        let voice = Voice { language: Some(language), notation };
        let documents = [ReviewFormat::Text, ReviewFormat::Html].map(|format| document(&review, format, voice));
        (review.report(language, notation), review.annotated(language, notation), documents)
    })?;
    Ok((objects::plain(py, &report)?, Record(annotated), text, page))
}
