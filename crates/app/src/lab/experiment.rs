//! The depth experiment, row by row.

use riverrook_lab::{BestCase, EvaluationKind, Event, Experiment, Method, Plan, Run};
use riverrook_rules::{Game, Notation, with_game};

use crate::api::{Failure, PositionSpec, ServerMessage, Tell};
use crate::{App, Task, engines, position};

const DEFAULT_MAX_SECONDS: f64 = 60.0;

wire! {
    /// Every algorithm runs at one depth before any runs at the next. `random` and `greedy` give one row, at depth 1.
    #[serde(deny_unknown_fields)]
    #[ts(optional_fields)]
    pub struct ExperimentRequest {
        /// Any number. It comes back in each answer.
        pub id: u32,
        pub position: PositionSpec,
        pub notation: Option<Notation>,
        pub algorithms: Vec<Method>,
        /// The default is `tables`.
        pub eval: Option<EvaluationKind>,
        /// The text of a table file.
        pub tables: Option<String>,
        /// The first depth; the default is 1.
        pub from: Option<u32>,
        /// The last depth.
        pub to: u32,
        /// A row that is estimated to take longer is skipped, with the deeper ones of its algorithm. The default is 60.
        pub max_seconds: Option<f64>,
    }

    pub struct ExperimentUpdate {
        /// The `id` of the request.
        pub id: u32,
        #[serde(flatten)]
        pub event: ExperimentEvent,
    }

    #[serde(tag = "event", rename_all = "kebab-case")]
    pub enum ExperimentEvent {
        /// The first message.
        Begun { best_case: Vec<BestCase> },
        /// Comes before a row, and about five times a second during it. `estimate` is the row's seconds in all.
        Running { algorithm: Method, depth: u32, nodes: u64, seconds: f64, estimate: Option<f64> },
        Row { run: Run },
        Skipped { algorithm: Method, depth: u32, estimate: f64 },
        /// The last message. It is not `complete` if the server's time limit has ended it.
        Done { complete: bool },
    }
}

impl ExperimentRequest {
    pub fn task(self, app: &App, tell: impl Tell) -> Result<Task<ServerMessage>, Failure> {
        let depths = super::depth(self.from.unwrap_or(1))?..=super::depth(self.to)?;
        let max_seconds = self.max_seconds.unwrap_or(DEFAULT_MAX_SECONDS);
        if self.algorithms.is_empty() {
            return Err(Failure::bad_request("name at least one algorithm"));
        } else if depths.is_empty() {
            return Err(Failure::bad_request("the first depth must not be beyond the last"));
        } else if max_seconds <= 0.0 {
            return Err(Failure::bad_request("max_seconds must be above 0"));
        }
        let limit = app.limits.analysis_time;
        let max_seconds = Some(limit.map_or(max_seconds, |most| max_seconds.min(most.as_secs_f64())));
        let message = move |event| ServerMessage::Experiment(ExperimentUpdate { id: self.id, event });
        with_game!(self.position.kind(), G => {
            let notation = position::notation::<G>(self.notation)?;
            let history = self.position.history::<G>(notation, &app.limits)?;
            let (methods, evaluations) = (self.algorithms, vec![super::choice(self.eval, self.tables).load()?]);
            Ok(Task::new(history, limit, move |history, desk| {
                if methods.contains(&Method::Engine) {
                    engines::require_network(G::KIND)?;
                }
                let seed = fastrand::u64(..);
                let experiment = Experiment { history, methods, evaluations, depths, notation, seed, max_seconds };
                tell(message(ExperimentEvent::Begun { best_case: experiment.best_case() }));
                let results = experiment.run(desk.signals, &mut |event| tell(message(event.into())));
                Ok(message(ExperimentEvent::Done { complete: !results.map_err(Failure::internal)?.interrupted }))
            }))
        })
    }
}

impl From<Event<'_>> for ExperimentEvent {
    fn from(event: Event) -> Self {
        match event {
            Event::Running { plan: Plan { algorithm, depth, estimate, .. }, nodes, elapsed } => {
                Self::Running { algorithm, depth, nodes, seconds: elapsed.as_secs_f64(), estimate }
            }
            Event::Row(run) => Self::Row { run: run.clone() },
            Event::Skipped(Plan { algorithm, depth, estimate, .. }) => {
                Self::Skipped { algorithm, depth, estimate: estimate.unwrap_or_default() }
            }
        }
    }
}
