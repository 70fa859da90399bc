//! Test suites for `riverrook.solve`.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use riverrook_app::matches;
use riverrook_app::solve::{self, SuiteLines};
use riverrook_arena::{Effort, PlayerSpec};
use riverrook_rules::with_game;

use crate::background;
use crate::errors::{bad_argument, bad_record, notation_for};
use crate::matches::{Entrant, Limits};
use crate::objects::{Object, plain};
use crate::records::files::Reader;

/// Gives the report as a dict and as text, and the reader's warnings. No `entrant` means the built-in engine.
#[pyfunction]
pub fn solve_suite<'py>(
    py: Python<'py>,
    content: &[u8],
    reading: &Bound<'py, PyDict>,
    entrant: Option<Entrant>,
    limits: Limits,
    notation: Option<&str>,
    on_position: Py<PyAny>,
) -> PyResult<(Object<'py>, String, Vec<String>)> {
    let effort = limits.effort()?;
    if matches!(entrant, Some(Entrant::Function(..))) && effort != Effort::default() {
        return Err(bad_argument("a function or a lab.Player sets its own limits: give no depth, nodes or movetime"));
    }
    let lines = SuiteLines::read(content, &Reader::options(py, Some(reading))?)?;
    let (notation, on_position) = (notation_for(lines.game(), notation)?, Arc::new(on_position));
    let report = with_game!(lines.game(), G => {
        let suite = lines.suite::<G>().map_err(bad_record)?;
        background::run(py, |signals, caller| {
            let entrant = match entrant.map(|entrant| entrant.read(caller)).transpose()? {
                None => PlayerSpec::engine(effort).into(),
                Some(matches::Entrant::Spec(spec)) => spec.or_limits(None, effort, None).into(),
                Some(function) => function,
            };
            let mut player = solve::start(entrant).map_err(bad_argument)?;
            PyResult::Ok(suite.run(player.as_mut(), notation, signals, |attempt| {
                let (on_position, attempt) = (on_position.clone(), attempt.clone());
                caller.run(move |py| on_position.call1(py, (plain(py, &attempt)?,)).map(drop));
            }))
        })??
    });
    Ok((plain(py, &report)?, report.to_string(), lines.warnings))
}
