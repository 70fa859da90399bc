//! Asks the engine about a position: for its best lines as it deepens, or for one move.

use riverrook_engine::{self as engine, AnalysisReport, Engine, EngineGame, Level, Signals, WhiteScore};
use riverrook_rules::{History, Notation};

use crate::api::Failure;
use crate::position::{self, PositionQuery, PositionSpec};
use crate::{Limits, engines};

const MOST_LINES: u32 = 5;

wire! {
    #[serde(deny_unknown_fields)]
    #[ts(optional_fields)]
    pub struct AnalysisRequest {
        /// Any number. It comes back in each answer, to tell them from those of an earlier search.
        pub id: u32,
        pub position: PositionSpec,
        pub notation: Option<Notation>,
        /// 1 to 5; the default is 1.
        pub lines: Option<u32>,
        pub depth: Option<u32>,
        pub movetime: Option<u64>,
    }

    pub struct Analysis {
        /// The `id` of the request.
        pub id: u32,
        #[serde(flatten)]
        pub report: AnalysisReport,
        /// This is the search's last message.
        pub done: bool,
    }

    /// The engine's choice.
    pub struct BestMove {
        /// `null` if there is no legal move.
        pub r#move: Option<String>,
        pub score: WhiteScore,
        pub depth: u32,
        pub nodes: u64,
    }
}

/// How hard the engine looks for a move.
#[derive(Debug, serde::Deserialize, utoipa::IntoParams)]
#[into_params(parameter_in = Query)]
pub struct EffortQuery {
    /// The search ends at the server's time limit even if it has not reached this depth.
    depth: Option<u32>,
    /// In milliseconds. Without a depth the default is 1000.
    movetime: Option<u64>,
    /// From 1 to 20. Below 20 it needs no other limit, and its move varies from call to call.
    level: Option<i64>,
}

/// A request that has been checked, and can wait for an engine.
#[derive(Debug)]
pub struct AnalysisTask<G> {
    pub history: History<G>,
    notation: Notation,
    limits: engine::Limits,
    level: Level,
}

impl AnalysisRequest {
    pub fn task<G: EngineGame>(&self, allowed: &Limits) -> Result<AnalysisTask<G>, Failure> {
        let effort = engines::effort(self.depth, self.movetime, allowed.analysis_time)?;
        let lines = self.lines.unwrap_or(1);
        if !(1..=MOST_LINES).contains(&lines) {
            return Err(Failure::bad_request(format!("lines must be from 1 to {MOST_LINES}")));
        }
        let limits = engine::Limits {
            depth: effort.depth,
            movetime: effort.movetime,
            lines: lines as usize,
            ..Default::default()
        };
        let notation = position::notation::<G>(self.notation)?;
        Ok(AnalysisTask { history: self.position.history(notation, allowed)?, notation, limits, level: Level::TOP })
    }
}

impl EffortQuery {
    pub fn task<G: EngineGame>(&self, position: &PositionQuery, allowed: &Limits) -> Result<AnalysisTask<G>, Failure> {
        let effort = engines::effort(self.depth, self.movetime, Some(allowed.search_time))?;
        let level = self.level.map_or(Ok(Level::TOP), engines::level)?;
        let mut limits = engine::Limits { depth: effort.depth, movetime: effort.movetime, ..Default::default() };
        if level == Level::TOP {
            limits = limits.or_movetime(engines::DEFAULT_MOVETIME);
        }
        Ok(AnalysisTask { history: position.history(allowed)?, notation: Notation::Coordinate, limits, level })
    }
}

impl<G: EngineGame> AnalysisTask<G> {
    /// Searches until a limit or a signal, and calls `progress` after each depth.
    pub fn run(
        &self,
        engine: &mut Engine<G>,
        signals: &Signals,
        mut progress: impl FnMut(AnalysisReport),
    ) -> AnalysisReport {
        engine.set_level(self.level);
        engine.set_seed(fastrand::u64(..));
        let report =
            |analysis: &engine::Analysis| AnalysisReport::new(analysis, self.history.position(), self.notation);
        let last = engine.search(&self.history, &self.limits, signals, &mut |so_far| {
            if !signals.is_stopped() {
                progress(report(so_far));
            }
        });
        report(&last)
    }
}

impl From<AnalysisReport> for BestMove {
    fn from(report: AnalysisReport) -> Self {
        let (r#move, score) = (report.best().map(String::from), report.lines[0].score);
        Self { r#move, score, depth: report.depth, nodes: report.nodes }
    }
}
