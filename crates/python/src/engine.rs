//! `riverrook.Engine`

use std::iter;
use std::path::PathBuf;
use std::time::Duration;

use parking_lot::{Mutex, MutexGuard};
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use riverrook_engine::{
    self as engine, AnalysisLine, AnalysisReport, EngineGame, EngineSpec, Level, Limits, SetupError, Signals,
    WhiteScore,
};
use riverrook_engine::{DEFAULT_ANALYSIS_TIME, DEFAULT_HASH_MIB, HASH_MIB, MAX_DEPTH, THREADS, network::game_of_file};
use riverrook_rules::{GameKind, History, Notation, with_game};

use crate::background;
use crate::board::Board;
use crate::errors::{NoMoveError, bad_argument, bad_network, named, within, within_if_given};
use crate::objects::{self, Object};

/// Riverrook's engine, for both games. It remembers its searches until `new_game`.
///
/// `level` is from 1, a beginner, to 20, full strength, and `seed` makes a level's errors repeatable. `hash` is in MiB,
/// and `network` is a file to use instead of the built-in network. A search releases the GIL and ends at Ctrl-C. One
/// engine searches one position at a time, so give each thread its own.
#[pyclass(module = "riverrook", frozen)]
#[derive(Debug)]
pub struct Engine {
    spec: EngineSpec,
    seed: Option<u64>,
    /// An [`engine::Engine`] for the game that was last searched.
    started: Mutex<Started>,
}

type Started = Option<Box<dyn std::any::Any + Send>>;

#[pymethods]
impl Engine {
    #[new]
    #[pyo3(
        signature = (*, level=None, seed=None, threads=1, hash=DEFAULT_HASH_MIB as i128, network=None),
        text_signature = "(*, level=None, seed=None, threads=1, hash=16, network=None)"
    )]
    fn new(
        level: Option<i128>,
        seed: Option<i128>,
        threads: i128,
        hash: i128,
        network: Option<PathBuf>,
    ) -> PyResult<Self> {
        if let Some(path) = &network {
            game_of_file(path).map_err(|error| bad_network(path, error))?;
        }
        let spec = EngineSpec {
            level: level.map(|number| named(&number.to_string())).transpose()?,
            threads: Some(within("threads", threads, THREADS)?),
            hash_mib: Some(within("hash", hash, HASH_MIB)?),
            network,
        };
        Ok(Self { spec, seed: within_if_given("seed", seed, 0..=u64::MAX)?, started: Mutex::default() })
    }

    /// Searches until the first limit is reached: `depth` plies, `nodes` positions or `movetime` milliseconds. With
    /// none, a level stops by itself, and the full engine after two seconds. The best `lines` moves get a line each.
    ///
    /// Below level 20 this is the level's own shallow search, with its errors.
    #[pyo3(signature = (board, *, depth=None, nodes=None, movetime=None, lines=1))]
    fn analyse<'py>(
        &self,
        py: Python<'py>,
        board: Board,
        depth: Option<i128>,
        nodes: Option<i128>,
        movetime: Option<i128>,
        lines: i128,
    ) -> PyResult<Object<'py>> {
        let limits =
            Limits { lines: within("lines", lines, 1..=u16::MAX.into())?, ..self.limits(depth, nodes, movetime)? };
        with_game!(board.kind(), G => {
            let history = board.history::<G>()?;
            let report = background::run(py, |signals, _| self.search(&history, &limits, signals))??;
            analysis(py, &report, board.kind())
        })
    }

    /// The move that `analyse` finds best.
    #[pyo3(signature = (board, *, depth=None, nodes=None, movetime=None))]
    fn play<'py>(
        &self,
        py: Python<'py>,
        board: Board,
        depth: Option<i128>,
        nodes: Option<i128>,
        movetime: Option<i128>,
    ) -> PyResult<Object<'py>> {
        let best = self.analyse(py, board, depth, nodes, movetime, 1)?.getattr("best")?;
        if best.is_none() { Err(NoMoveError::new_err("the position has no legal move")) } else { Ok(best) }
    }

    /// Forgets all searches. A level without a seed draws new errors.
    fn new_game(&self, py: Python<'_>) -> PyResult<()> {
        background::run(py, |signals, _| self.turn(signals).map(|mut started| *started = None))?
    }

    #[getter]
    fn level(&self) -> u8 {
        self.spec.level.unwrap_or(Level::TOP).number()
    }

    fn __repr__(&self) -> String {
        format!("<Engine at level {}>", self.level())
    }
}

impl Engine {
    /// Waits for another thread's search, unless Ctrl-C comes first.
    fn turn(&self, signals: &Signals) -> PyResult<MutexGuard<'_, Started>> {
        let mut attempts = iter::repeat_with(|| self.started.try_lock_for(Duration::from_millis(20)));
        attempts.find(|turn| turn.is_some() || signals.is_stopped()).flatten().ok_or(PyKeyboardInterrupt::new_err(()))
    }

    fn limits(&self, depth: Option<i128>, nodes: Option<i128>, movetime: Option<i128>) -> PyResult<Limits> {
        let limits = Limits {
            depth: within_if_given("depth", depth, 1..=MAX_DEPTH)?,
            nodes: within_if_given("nodes", nodes, 1..=u64::MAX)?,
            movetime: milliseconds(movetime)?,
            ..Limits::default()
        };
        Ok(if self.level() == Level::TOP.number() { limits.or_movetime(DEFAULT_ANALYSIS_TIME) } else { limits })
    }

    fn search<G: EngineGame>(
        &self,
        history: &History<G>,
        limits: &Limits,
        signals: &Signals,
    ) -> PyResult<AnalysisReport> {
        let mut started = self.turn(signals)?;
        let mut engine = match started.take().map(|any| any.downcast()) {
            Some(Ok(engine)) => engine,
            _ => Box::new(self.start::<G>()?),
        };
        let analysis = engine.search(history, limits, signals, &mut |_| {});
        *started = Some(engine);
        Ok(AnalysisReport::new(&analysis, history.position(), Notation::Coordinate))
    }

    fn start<G: EngineGame>(&self) -> PyResult<engine::Engine<G>> {
        let mut engine = self.spec.start().map_err(|error| match error {
            SetupError::Network { path, error } => bad_network(&path, error),
            SetupError::Hash(error) => bad_argument(error),
        })?;
        engine.set_seed(self.seed.unwrap_or_else(|| fastrand::u64(..)));
        Ok(engine)
    }
}

pub fn milliseconds(movetime: Option<i128>) -> PyResult<Option<Duration>> {
    Ok(within_if_given("movetime", movetime, 1..=u32::MAX.into())?.map(Duration::from_millis))
}

pub fn score(py: Python<'_>, score: WhiteScore) -> PyResult<Object<'_>> {
    let fields = match score {
        WhiteScore::Cp { cp } => (Some(cp), None, None),
        WhiteScore::Mate { mate, winner } => (None, Some(mate), objects::winner(py, winner)?),
    };
    objects::instance(py, "analysis", "Score", fields)
}

fn analysis<'py>(py: Python<'py>, report: &AnalysisReport, game: GameKind) -> PyResult<Object<'py>> {
    let line = |line: &AnalysisLine| {
        let pv = line.pv.iter().map(|uci| objects::move_from_uci(py, uci, game)).collect::<PyResult<Vec<_>>>()?;
        objects::instance(py, "analysis", "Line", (score(py, line.score)?, pv))
    };
    let lines = report.lines.iter().map(line).collect::<PyResult<Vec<_>>>()?;
    let best = report.best().map(|uci| objects::move_from_uci(py, uci, game)).transpose()?;
    objects::instance(py, "analysis", "Analysis", (best, report.depth, report.nodes, report.seconds, lines))
}
