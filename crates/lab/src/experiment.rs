//! The depth experiment: several algorithms over a range of depths, on one position.

use std::ops::RangeInclusive;
use std::time::Duration;

use riverrook_engine::{AnalysisReport, Engine, EngineGame, Limits, Signals};
use riverrook_rules::{GameKind, History, Notation, perft};
use serde::{Deserialize, Serialize};

use crate::{Evaluation, EvaluationError, EvaluationKind, Method, Run, Search, svg};

/// A first row is estimated from shallower searches, as deep as should take less than this.
const PROBE_SECONDS: f64 = 0.5;

#[derive(Clone, Debug)]
pub struct Experiment<G> {
    pub history: History<G>,
    pub methods: Vec<Method>,
    /// Each textbook algorithm runs with each of these.
    pub evaluations: Vec<Evaluation<G>>,
    pub depths: RangeInclusive<u32>,
    pub notation: Notation,
    /// For `random`.
    pub seed: u64,
    /// A row that is estimated to take longer, or turns out to, is skipped, with the deeper ones of its algorithm.
    pub max_seconds: Option<f64>,
}

/// All that an experiment has found.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Results<'a> {
    pub game: GameKind,
    pub fen: String,
    /// The finished rows, algorithm by algorithm.
    pub runs: Vec<Run>,
    pub skipped: Vec<Plan<'a>>,
    pub best_case: Vec<BestCase>,
    pub interrupted: bool,
}

/// A row that is still to come.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, derive_more::Display)]
#[display("{algorithm} with {eval} at depth {depth}")]
pub struct Plan<'a> {
    pub algorithm: Method,
    pub eval: &'a str,
    pub depth: u32,
    /// In seconds, from the growth of the shallower searches.
    pub estimate: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event<'a> {
    /// Comes before a row, with no nodes, and then about five times a second.
    Running {
        plan: Plan<'a>,
        nodes: u64,
        elapsed: Duration,
    },
    Row(&'a Run),
    Skipped(Plan<'a>),
}

/// The leaves that alpha-beta would visit if the best move always came first.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema))]
pub struct BestCase {
    pub depth: u32,
    pub leaves: f64,
}

impl BestCase {
    /// With b moves everywhere this is b^⌈d/2⌉ + b^⌊d/2⌋ − 1 (Knuth and Moore, 1975): one side tries all its moves and
    /// the other only its best, and then the other way round. Here each ply has its own b, counted for the first four
    /// plies and repeated from the last two after that.
    pub fn of<G: EngineGame>(position: &G, depths: RangeInclusive<u32>) -> Vec<Self> {
        const COUNTED: u32 = 4;
        let lines = Vec::from_iter((0..=COUNTED.min(*depths.end())).map(|depth| perft(position, depth) as f64));
        let branching = |ply: u32| {
            let ply = (if ply > COUNTED { COUNTED - ply % 2 } else { ply }) as usize;
            (lines[ply] / lines[ply - 1]).max(1.0)
        };
        let one_side = |first: u32, depth: u32| (first..=depth).step_by(2).map(branching).product::<f64>();
        depths.map(|depth| Self { depth, leaves: (one_side(1, depth) + one_side(2, depth) - 1.0).round() }).collect()
    }
}

/// One algorithm with one evaluation, and its rows so far.
struct Series<'a, G> {
    method: Method,
    /// `None` for the engine.
    evaluation: Option<&'a Evaluation<G>>,
    /// One for each depth from 1, as far as there has been need of it.
    probes: Vec<Run>,
    rows: Vec<Run>,
    is_over: bool,
}

impl<G: EngineGame> Experiment<G> {
    /// Runs every algorithm at one depth before any at the next, until the end or a signal.
    pub fn run(&self, signals: &Signals, tell: &mut dyn FnMut(Event)) -> Result<Results<'_>, EvaluationError> {
        let (mut all, mut skipped) = (self.series(), Vec::new());
        'depths: for depth in self.depths.clone() {
            for series in all.iter_mut().filter(|series| !series.is_over) {
                if signals.is_stopped() {
                    break 'depths;
                }
                skipped.extend(self.advance(series, depth, signals, tell)?);
            }
        }
        Ok(Results {
            game: G::KIND,
            fen: self.history.position().explicit_fen(),
            runs: all.into_iter().flat_map(|series| series.rows).collect(),
            skipped,
            interrupted: signals.is_stopped(),
            best_case: self.best_case(),
        })
    }

    pub fn best_case(&self) -> Vec<BestCase> {
        BestCase::of(self.history.position(), self.depths.clone())
    }

    /// Draws the leaves and the time of `runs` against their depth.
    pub fn chart(&self, runs: &[Run]) -> String {
        svg::chart(&svg::title(&self.history, self.notation), runs, &self.best_case())
    }

    /// The deepest textbook search among `runs`, and of several the last, to be run again with the recorder.
    pub fn deepest_search(&self, runs: &[Run]) -> Option<(Search, &Evaluation<G>)> {
        let searches = runs.iter().filter_map(|run| {
            let Method::Textbook(algorithm) = run.algorithm else { return None };
            let evaluation = self.evaluations.iter().find(|evaluation| evaluation.name() == run.eval)?;
            Some((Search { seed: self.seed, ..Search::new(algorithm, run.depth) }, evaluation))
        });
        searches.max_by_key(|(search, _)| search.depth)
    }

    fn series(&self) -> Vec<Series<'_, G>> {
        let mut all: Vec<Series<G>> = Vec::new();
        for &method in &self.methods {
            for evaluation in self.evaluations.iter().map(|evaluation| (method != Method::Engine).then_some(evaluation))
            {
                let series = Series { method, evaluation, probes: Vec::new(), rows: Vec::new(), is_over: false };
                if all.iter().all(|other| (other.method, other.eval()) != (method, series.eval())) {
                    all.push(series);
                }
            }
        }
        all
    }

    /// Adds a row to the series, or else ends it and gives the row that was skipped for lack of time.
    fn advance<'a>(
        &self,
        series: &mut Series<'a, G>,
        mut depth: u32,
        signals: &Signals,
        tell: &mut dyn FnMut(Event),
    ) -> Result<Option<Plan<'a>>, EvaluationError> {
        if matches!(series.method, Method::Textbook(algorithm) if !algorithm.has_depth()) {
            (depth, series.is_over) = (1, true);
        }
        let mut plan = Plan { algorithm: series.method, eval: series.eval(), depth, estimate: None };
        let is_in_time = self.probe(series, plan, signals, tell)?;
        plan.estimate = series.estimate(depth).filter(|_| is_in_time);
        if is_in_time && plan.estimate.zip(self.max_seconds).is_none_or(|(estimate, most)| estimate <= most) {
            let mut running = |nodes, elapsed| tell(Event::Running { plan, nodes, elapsed });
            running(0, Duration::ZERO);
            if let Some(row) = self.search(series, depth, signals, &mut running)? {
                tell(Event::Row(&row));
                series.rows.push(row);
                return Ok(None);
            }
        }
        series.is_over = true;
        let Some(most) = self.max_seconds.filter(|_| !signals.is_stopped()) else { return Ok(None) };
        plan.estimate = Some(plan.estimate.unwrap_or(most).max(most));
        tell(Event::Skipped(plan));
        Ok(Some(plan))
    }

    /// Runs the shallower searches that a first row's estimate needs, and says whether they all came to their end.
    fn probe(
        &self,
        series: &mut Series<G>,
        plan: Plan,
        signals: &Signals,
        tell: &mut dyn FnMut(Event),
    ) -> Result<bool, EvaluationError> {
        for depth in 1..plan.depth {
            if !series.rows.is_empty() || series.estimate(depth).is_some_and(|seconds| seconds > PROBE_SECONDS) {
                break;
            }
            let mut running = |nodes, elapsed: Duration| {
                if elapsed.as_secs_f64() > PROBE_SECONDS {
                    tell(Event::Running { plan, nodes, elapsed });
                }
            };
            let Some(probe) = self.search(series, depth, signals, &mut running)? else { return Ok(false) };
            series.probes.push(probe);
        }
        Ok(true)
    }

    fn movetime(&self) -> Option<Duration> {
        self.max_seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
    }

    /// One row, unless it is stopped or out of time.
    fn search(
        &self,
        series: &Series<G>,
        depth: u32,
        signals: &Signals,
        running: &mut dyn FnMut(u64, Duration),
    ) -> Result<Option<Run>, EvaluationError> {
        let (Method::Textbook(algorithm), Some(evaluation)) = (series.method, series.evaluation) else {
            return Ok(self.ask_engine(depth, signals, running));
        };
        let position = self.history.position();
        let search = Search { seed: self.seed, movetime: self.movetime(), ..Search::new(algorithm, depth) };
        let report = search.run(position, evaluation, signals, &mut |now| running(now.counts.nodes, now.elapsed))?;
        Ok(report.finished.then(|| search.row(position, evaluation, &report, self.notation)))
    }

    /// A new engine for each row, so that no row profits from the one before.
    fn ask_engine(&self, depth: u32, signals: &Signals, running: &mut dyn FnMut(u64, Duration)) -> Option<Run> {
        let (mut engine, position) = (Engine::new(), self.history.position());
        if let Some(network) = self.evaluations.iter().find_map(Evaluation::network) {
            engine.set_network(network.clone());
        }
        // The system hands memory over at its first use, which is not the search's time.
        engine.new_game();
        let (movetime, move_overhead) = (self.movetime(), Duration::ZERO);
        let limits = Limits { depth: Some(depth), movetime, move_overhead, ..Limits::default() };
        let analysis = engine.search(&self.history, &limits, signals, &mut |now| running(now.nodes, now.elapsed));
        let report = AnalysisReport::new(&analysis, position, self.notation);
        let is_whole = report.depth == depth || report.best().is_none();
        if !is_whole || signals.is_stopped() {
            return None;
        }
        Some(Run {
            algorithm: Method::Engine,
            eval: EvaluationKind::Network.name().into(),
            depth,
            r#move: report.best().map(String::from),
            text: report.lines[0].text.first().cloned(),
            score: report.lines[0].score,
            nodes: report.nodes,
            leaves: None,
            internal: None,
            cutoffs: None,
            branching: None,
            seconds: report.seconds,
        })
    }
}

impl<'a, G: EngineGame> Series<'a, G> {
    fn eval(&self) -> &'a str {
        self.evaluation.map_or(EvaluationKind::Network.name(), Evaluation::name)
    }

    /// Alpha-beta's tree grows by turns a little and a lot, so each ply is taken to multiply the nodes as the ply two
    /// before it did.
    fn estimate(&self, depth: u32) -> Option<f64> {
        let known = Vec::from_iter(self.probes.iter().chain(&self.rows));
        let [.., first, second, last] = known[..] else { return None };
        let growth = |from: &Run, to: &Run| {
            (to.nodes.max(1) as f64 / from.nodes.max(1) as f64).powf(1.0 / f64::from(to.depth - from.depth))
        };
        let growths = [growth(first, second), growth(second, last)].into_iter().cycle();
        Some(last.seconds * growths.take((depth - last.depth) as usize).product::<f64>())
    }
}
