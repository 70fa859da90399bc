//! The lab's searches for `riverrook.lab`, which gets their results as the JSON of the `lab` command.

use std::path::PathBuf;

use pyo3::prelude::*;
use riverrook_engine::{EngineGame, Signals};
use riverrook_lab::{self as lab, BestCase, Evaluation, EvaluationChoice, Experiment, Method, MoveLabel, Run, Search};
use riverrook_lab::{Algorithm, MAX_DEPTH, MAX_TREE_NODES, TablesSource, TreeNode, svg};
use riverrook_rules::{Game, History, Notate, with_game};
use serde_json::{Value, json};

use crate::background;
use crate::board::Board;
use crate::engine::milliseconds;
use crate::errors::{EvaluationError, bad_argument, bad_evaluation, named, notation_for, within};
use crate::objects::Object;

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
#[expect(clippy::too_many_arguments, reason = "these are Python's keywords")]
pub fn lab_search(
    py: Python<'_>,
    board: Board,
    algorithm: &str,
    eval: Eval,
    depth: Option<i128>,
    movetime: Option<i128>,
    seed: i128,
    shuffle: bool,
) -> PyResult<String> {
    let depth = depth.unwrap_or(lab_usual_depth(algorithm, movetime.is_some())?.unwrap_or(MAX_DEPTH).into());
    let search = Search { movetime: milliseconds(movetime)?, shuffle, ..plan(algorithm, depth, seed)? };
    with_game!(board.kind(), G => {
        let position = board.history::<G>()?.position().clone();
        eval.search(py, |evaluation, signals| {
            let report = search.run(&position, evaluation, signals, &mut |_| {})?;
            let best = report.best().map(|mv| MoveLabel::new(&position, mv, G::DEFAULT_NOTATION));
            let run = Run::of_search(&search, evaluation.name(), &report, best, position.turn());
            Ok(json!(Run { depth: report.depth, ..run }).to_string())
        })
    })
}

/// `{run, nodes, shown_plies}`, and the picture.
#[pyfunction]
pub fn lab_tree(
    py: Python<'_>,
    board: Board,
    algorithm: &str,
    eval: Eval,
    depth: i128,
    max_nodes: i128,
    notation: Option<&str>,
) -> PyResult<(String, String)> {
    let (search, notation) = (plan(algorithm, depth, 0)?, notation_for(board.kind(), notation)?);
    let max_nodes = within("max_nodes", max_nodes, 1..=MAX_TREE_NODES)?;
    let (tree, title) = with_game!(board.kind(), G => {
        let history = board.history::<G>()?;
        let record = |evaluation: &_, signals: &_| search.record(history.position(), evaluation, signals, notation, max_nodes);
        (eval.search(py, record)?, svg::title(&history, notation))
    });
    let nodes = Vec::from_iter(tree.nodes.iter().map(node));
    Ok((
        json!({"run": tree.run, "nodes": nodes, "shown_plies": tree.shown_plies}).to_string(),
        svg::tree(&title, &tree),
    ))
}

fn node(node: &TreeNode) -> Value {
    json!({
        "parent": node.parent,
        "move": node.label.as_ref().map(|label| &label.r#move),
        "fen": node.fen,
        "ply": node.ply,
        "score": node.value,
        "bound": format!("{:?}", node.bound).to_lowercase(),
        "skipped": Vec::from_iter(node.skipped.iter().map(|label| &label.r#move)),
    })
}

/// The runs, the same as CSV, and the chart.
#[pyfunction]
pub fn lab_experiment(
    py: Python<'_>,
    board: Board,
    algorithms: Vec<String>,
    evals: Vec<Eval>,
    depths: (i128, i128),
) -> PyResult<(String, String, String)> {
    let methods: Vec<Method> = algorithms.iter().map(|name| named(name)).collect::<PyResult<_>>()?;
    let depths = within("depth", depths.0, 1..=MAX_DEPTH)?..=within("depth", depths.1, 1..=MAX_DEPTH)?;
    let (runs, chart) = with_game!(board.kind(), G => {
        let (history, mut runs) = (board.history::<G>()?, Vec::new());
        evals.iter().try_for_each(|eval| eval.load::<G>(py).map(drop))?;
        let network = [Eval::BuiltIn("network".into())];
        for method in methods {
            // One evaluation at a time, since only those that are built in can do without the GIL.
            for eval in if method == Method::Engine { &network[..] } else { &evals } {
                let (rows, _) = eval.search(py, |evaluation, signals| {
                    let (history, depths, evaluations) = (history.clone(), depths.clone(), vec![evaluation.clone()]);
                    let (methods, notation) = (vec![method], G::DEFAULT_NOTATION);
                    Experiment { history, methods, evaluations, depths, notation, seed: 0, max_seconds: None }
                        .run(signals, &mut |_| {})
                })?;
                runs.extend(rows);
            }
        }
        let title = svg::title(&history, G::DEFAULT_NOTATION);
        let chart = svg::chart(&title, &runs, &BestCase::of(history.position(), depths));
        (runs, chart)
    });
    Ok((json!(runs).to_string(), lab::csv(&runs), chart))
}
