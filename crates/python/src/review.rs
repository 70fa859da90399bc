//! Game review for `riverrook.review`.

use pyo3::prelude::*;
use riverrook_coach::{self as coach, Effort, Html, Settings};
use riverrook_engine::THREADS;

use crate::background;
use crate::engine::milliseconds;
use crate::errors::{bad_argument, named, notation_for, within, within_if_given};
use crate::records::Record;

/// The report as JSON, the annotated game, and the review as text and as a web page.
#[pyfunction]
pub fn review_game(
    py: Python<'_>,
    record: Record,
    nodes: Option<i128>,
    movetime: Option<i128>,
    threads: i128,
    language: &str,
    notation: Option<&str>,
) -> PyResult<(String, Record, String, String)> {
    let effort = match (within_if_given("nodes", nodes, 1..=u64::MAX)?, milliseconds(movetime)?) {
        (Some(_), Some(_)) => return Err(bad_argument("give nodes or movetime, not both")),
        (Some(nodes), None) => Effort::Nodes(nodes),
        (None, Some(time)) => Effort::Movetime(time),
        (None, None) => Settings::default().effort,
    };
    let threads = within("threads", threads, THREADS)?;
    let (language, notation) = (named(language)?, Some(notation_for(record.0.kind(), notation)?));
    background::run(py, |signals, _| {
        let review =
            coach::review(&record.0, &Settings { effort, threads, signals: signals.clone(), ..Settings::default() });
        let (report, html) = (review.report(language, notation), Html { language, notation });
        let page = html.start() + &html.game(&review, 1) + Html::END;
        let json = serde_json::to_string(&report).expect("a report is plain data");
        (json, Record(review.annotated(language, notation)), coach::text(&report, language), page)
    })
}
