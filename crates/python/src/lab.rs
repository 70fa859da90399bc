//! The lab's searches for `riverrook.lab`, which gets their results as dicts and lists.

use std::path::PathBuf;

use pyo3::prelude::*;
use riverrook_engine::{EngineGame, Signals};
use riverrook_lab::{self as lab, Evaluation, EvaluationChoice, Experiment, Method, Run, Search};
use riverrook_lab::{Algorithm, MAX_DEPTH, MAX_TREE_NODES, TablesSource, svg};
use riverrook_rules::{Game, History, Notate, with_game};

use crate::background;
use crate::board::Board;
use crate::engine::milliseconds;
use crate::errors::{EvaluationError, bad_argument, bad_evaluation, named, notation_for, within};
use crate::objects::{Object, plain};

/// Far beyond any evaluation, and still clear of the mates.
const MOST_CENTIPAWNS: f64 = 1e9;

/// What `eval` may be: a function with its name, the name of a built-in one, or a file.
#[derive(Debug, FromPyObject)]
pub enum Eval {
    Function(String, Py<PyAny>),
    BuiltIn(String),
    File(PathBuf),
}

impl Eval {
    fn load<G: EngineGame>(&self, py: Python<'_>) -> PyResult<Evaluation<G>> {
        let nothing = EvaluationChoice::default();
        let choice = match self {
            Self::Function(name, function) => {
                let function = function.clone_ref(py);
                let score = move |position: &G| Ok(Python::attach(|py| call(function.bind(py), position))?);
                return Ok(Evaluation::custom(name, score));
            }
            Self::BuiltIn(name) => EvaluationChoice { kind: Some(named(name)?), ..nothing },
            Self::File(path) if path.extension().is_some_and(|extension| extension == "nnue") => {
                EvaluationChoice { network: Some(path.clone()), ..nothing }
            }
            Self::File(path) => EvaluationChoice { tables: Some(TablesSource::File(path.clone())), ..nothing },
        };
        choice.load().map_err(bad_evaluation)
    }

    /// A search that calls Python at every leaf stays on this thread, where the interpreter itself shares the GIL.
    fn search<G: EngineGame, T: Send>(
        &self,
        py: Python<'_>,
        search: impl FnOnce(&Evaluation<G>, &Signals) -> Result<T, lab::EvaluationError> + Send,
    ) -> PyResult<T> {
        let evaluation = self.load(py)?;
        let found = match self {
            Self::Function(..) => search(&evaluation, &Signals::default()),
            _ => background::run(py, |signals, _| search(&evaluation, signals))?,
        };
        found.map_err(|error| error.downcast().map_or_else(bad_argument, |exception| *exception))
    }
}

fn call<G: Game>(function: &Object, position: &G) -> PyResult<i32> {
    let score = function.call1((Board::from(History::new(position.clone())),))?;
    match score.extract::<f64>() {
        Ok(cp) if !cp.is_nan() => Ok(cp.round().clamp(-MOST_CENTIPAWNS, MOST_CENTIPAWNS) as i32),
        _ => Err(EvaluationError::new_err(format!(
            "the evaluation must return a number of centipawns, but gave {score:?} for {}",
            position.fen()
        ))),
    }
}

fn plan(algorithm: &str, depth: i128, seed: i128) -> PyResult<Search> {
    let search = Search::new(named(algorithm)?, within("depth", depth, 1..=MAX_DEPTH)?);
    Ok(Search { seed: within("seed", seed, 0..=u64::MAX)?, ..search })
}

#[pyfunction]
pub fn lab_evaluate(py: Python<'_>, board: Board, eval: Eval) -> PyResult<i32> {
    with_game!(board.kind(), G => {
        let history = board.history::<G>()?;
        eval.search(py, |evaluation, _| evaluation.score(history.position()))
    })
}

#[pyfunction]
pub fn lab_usual_depth(algorithm: &str, is_timed: bool) -> PyResult<Option<u32>> {
    Ok(named::<Algorithm>(algorithm)?.usual_depth(is_timed))
}

/// One run.
#[pyfunction]
#[pyo3(signature = (board, algorithm, eval, depth, movetime, seed, shuffle, nodes=None))]
#[expect(clippy::too_many_arguments, reason = "these are Python's keywords")]
pub fn lab_search<'py>(
    py: Python<'py>,
    board: Board,
    algorithm: &str,
    eval: Eval,
    depth: Option<i128>,
    movetime: Option<i128>,
    seed: i128,
    shuffle: bool,
    nodes: Option<u64>,
) -> PyResult<Object<'py>> {
    let depth =
        depth.unwrap_or(lab_usual_depth(algorithm, movetime.is_some() || nodes.is_some())?.unwrap_or(MAX_DEPTH).into());
    let search = Search { movetime: milliseconds(movetime)?, nodes, shuffle, ..plan(algorithm, depth, seed)? };
    let run = with_game!(board.kind(), G => {
        let position = board.history::<G>()?.position().clone();
        eval.search(py, |evaluation, signals| {
            let report = search.run(&position, evaluation, signals, &mut |_| {})?;
            Ok(Run { depth: report.depth, ..search.row(&position, evaluation, &report, G::DEFAULT_NOTATION) })
        })?
    });
    plain(py, &run)
}

/// The run, the nodes and the plies shown, and then the picture.
#[pyfunction]
pub fn lab_tree<'py>(
    py: Python<'py>,
    board: Board,
    algorithm: &str,
    eval: Eval,
    depth: i128,
    max_nodes: i128,
    notation: Option<&str>,
) -> PyResult<(Object<'py>, String)> {
    let (search, notation) = (plan(algorithm, depth, 0)?, notation_for(board.kind(), notation)?);
    let max_nodes = within("max_nodes", max_nodes, 1..=MAX_TREE_NODES)?;
    let (tree, title) = with_game!(board.kind(), G => {
        let history = board.history::<G>()?;
        let record = |evaluation: &_, signals: &_| search.record(history.position(), evaluation, signals, notation, max_nodes);
        (eval.search(py, record)?, svg::title(&history, notation))
    });
    Ok((plain(py, &(&tree.run, &tree.nodes, tree.shown_plies))?, svg::tree(&title, &tree)))
}

/// The runs, the same as CSV, and the chart.
#[pyfunction]
pub fn lab_experiment<'py>(
    py: Python<'py>,
    board: Board,
    algorithms: Vec<String>,
    evals: Vec<Eval>,
    depths: (i128, i128),
) -> PyResult<(Object<'py>, String, String)> {
    let methods: Vec<Method> = algorithms.iter().map(|name| named(name)).collect::<PyResult<_>>()?;
    let depths = within("depth", depths.0, 1..=MAX_DEPTH)?..=within("depth", depths.1, 1..=MAX_DEPTH)?;
    let (runs, chart) = with_game!(board.kind(), G => {
        let (history, notation) = (board.history::<G>()?, G::DEFAULT_NOTATION);
        let evaluations = evals.iter().map(|eval| eval.load(py)).collect::<PyResult<_>>()?;
        let whole = Experiment { history, methods, evaluations, depths, notation, seed: 0, max_seconds: None };
        let runs = run_in_parts(py, &whole, &evals)?;
        let chart = whole.chart(&runs);
        (runs, chart)
    });
    Ok((plain(py, &runs)?, lab::csv(&runs), chart))
}

/// Runs one evaluation at a time, since only those that are built in can do without the GIL.
fn run_in_parts<G: EngineGame>(py: Python<'_>, whole: &Experiment<G>, evals: &[Eval]) -> PyResult<Vec<Run>> {
    let (mut runs, network) = (Vec::new(), [Eval::BuiltIn("network".into())]);
    for &method in &whole.methods {
        for eval in if method == Method::Engine { &network } else { evals } {
            runs.extend(eval.search(py, |evaluation, signals| {
                let part = Experiment { methods: vec![method], evaluations: vec![evaluation.clone()], ..whole.clone() };
                Ok(part.run(signals, &mut |_| {})?.runs)
            })?);
        }
    }
    Ok(runs)
}
