//! Asks the engine about a position: for its best lines as it deepens, or for one move.

use riverrook_arena::{Effort, Opinion};
use riverrook_engine::{AnalysisReport, Level, Limits, WhiteScore};
use riverrook_rules::{Notation, with_game};

use crate::api::{Failure, ServerMessage, Tell};
use crate::position::{self, PositionQuery, PositionSpec};
use crate::{App, Desk, Task, engines};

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
        /// One of the server's `advisers`. The default is Riverrook.
        pub engine: Option<String>,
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

impl AnalysisRequest {
    /// Searches until a limit or a signal, and tells of each depth.
    pub fn task(self, app: &App, tell: impl Tell) -> Result<Task<ServerMessage>, Failure> {
        let Effort { depth, movetime, .. } = engines::effort(self.depth, self.movetime, app.limits.analysis_time)?;
        let lines = self.lines.unwrap_or(1);
        if !(1..=MOST_LINES).contains(&lines) {
            return Err(Failure::bad_request(format!("lines must be from 1 to {MOST_LINES}")));
        }
        let limits = Limits { depth, movetime, lines: lines as usize, ..Limits::default() };
        with_game!(self.position.kind(), G => {
            let notation = position::notation::<G>(self.notation)?;
            let history = self.position.history::<G>(notation, &app.limits)?;
            let other = self.engine.map(|name| app.engines.adviser(&name, history.start())).transpose()?;
            Ok(Task::new(history, app.limits.analysis_time, move |history, Desk { app, engines, signals, .. }| {
                let message = |found: &Opinion, done| {
                    let report = found.report(history.position(), notation);
                    ServerMessage::Analysis(Analysis { id: self.id, report, done })
                };
                let mut progress = |so_far: &Opinion| {
                    if !signals.is_stopped() {
                        tell(message(so_far, false));
                    }
                };
                let last = if let Some(spec) = &other {
                    let adviser = engines.adviser(spec, history.start())?;
                    adviser.analyse(&history, &limits, signals, &mut progress).map_err(engines::failed)?
                } else {
                    let engine = engines.analyst(Level::TOP, app.limits.analysis_threads);
                    (&engine.search(&history, &limits, signals, &mut |so_far| progress(&so_far.into()))).into()
                };
                Ok(message(&last, true))
            }))
        })
    }
}

impl EffortQuery {
    pub fn task(&self, app: &App, position: &PositionQuery) -> Result<Task<BestMove>, Failure> {
        let limit = Some(app.limits.search_time);
        let Effort { depth, movetime, .. } = engines::effort(self.depth, self.movetime, limit)?;
        let level = self.level.map_or(Ok(Level::TOP), engines::level)?;
        let mut limits = Limits { depth, movetime, ..Limits::default() };
        if level == Level::TOP {
            limits = limits.or_movetime(engines::DEFAULT_MOVETIME);
        }
        with_game!(position.kind(), G => Ok(Task::new(position.history::<G>(&app.limits)?, limit, move |history, desk| {
            let found = desk.engines.analyst(level, 1).search(&history, &limits, desk.signals, &mut |_| {});
            let report = AnalysisReport::new(&found, history.position(), Notation::Coordinate);
            let (r#move, score) = (report.best().map(String::from), report.lines[0].score);
            Ok(BestMove { r#move, score, depth: report.depth, nodes: report.nodes })
        })))
    }
}
