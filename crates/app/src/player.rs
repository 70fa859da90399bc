//! A player as a request names it: the JSON form of a [`PlayerSpec`], with no way to name a program or a file.

use riverrook_arena::{AlgorithmSpec, EngineSpec, PlayerKind, PlayerSpec, TimeControl};
use riverrook_lab::{Algorithm, EvaluationKind};
use riverrook_rules::{Game, with_game};
use serde::{Deserialize, Serialize};

use crate::api::Failure;
use crate::engines::{self, DEFAULT_MOVETIME};
use crate::{App, lab, millis};

/// Who plays a side. With no limit and no clock, an engine thinks for a second.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS, utoipa::ToSchema)]
#[serde(tag = "type", rename_all = "kebab-case", deny_unknown_fields)]
#[ts(optional_fields)]
pub enum Player {
    Human {
        #[serde(skip_serializing_if = "Option::is_none")]
        name: Option<String>,
    },
    Engine {
        /// One of the server's `engines`. The default is Riverrook.
        #[serde(skip_serializing_if = "Option::is_none")]
        engine: Option<String>,
        /// From 1 to 20, for Riverrook alone. The default is full strength.
        #[serde(skip_serializing_if = "Option::is_none")]
        level: Option<i64>,
        #[serde(skip_serializing_if = "Option::is_none")]
        depth: Option<u32>,
        /// Milliseconds a move.
        #[serde(skip_serializing_if = "Option::is_none")]
        movetime: Option<u64>,
    },
    /// A textbook algorithm. Those before `iterative` search 3 plies unless told otherwise.
    Algorithm {
        algorithm: Algorithm,
        /// The default is `tables`.
        #[serde(skip_serializing_if = "Option::is_none")]
        eval: Option<EvaluationKind>,
        #[serde(skip_serializing_if = "Option::is_none")]
        depth: Option<u32>,
        /// Milliseconds a move.
        #[serde(skip_serializing_if = "Option::is_none")]
        movetime: Option<u64>,
        /// The text of a table file.
        #[serde(skip_serializing_if = "Option::is_none")]
        tables: Option<String>,
    },
}

impl Player {
    pub fn is_person(&self) -> bool {
        matches!(self, Self::Human { .. })
    }

    /// The engine that the server offers under `name`.
    pub fn registered(name: &str) -> Self {
        Self::Engine { engine: Some(name.into()), level: None, depth: None, movetime: None }
    }

    /// `None` if a request cannot say all that `spec` does, so that it has to be registered.
    pub fn from_spec(spec: &PlayerSpec) -> Option<Self> {
        if !spec.is_self_contained() || spec.name.is_some() || spec.seed.is_some() || spec.effort.nodes.is_some() {
            return None;
        }
        let (depth, movetime) = (spec.effort.depth, spec.effort.movetime.map(millis));
        match &spec.kind {
            PlayerKind::Engine(EngineSpec { level, threads: None, hash_mib: None, .. }) => {
                Some(Self::Engine { engine: None, level: level.map(|level| level.number().into()), depth, movetime })
            }
            PlayerKind::Algorithm(AlgorithmSpec { algorithm, evaluation }) => {
                let (algorithm, eval) = (*algorithm, evaluation.kind);
                Some(Self::Algorithm { algorithm, eval, depth, movetime, tables: None })
            }
            _ => None,
        }
    }

    /// Checks the player for a game from `start`, and gives it a limit of some kind. A person has no spec.
    pub(crate) fn to_spec<G: Game>(
        &self,
        app: &App,
        time_control: Option<TimeControl>,
        start: &G,
    ) -> Result<Option<PlayerSpec>, Failure> {
        let effort = |depth, movetime| engines::effort(depth, movetime, Some(app.limits.search_time));
        let spec = match self {
            Self::Human { .. } => return Ok(None),
            Self::Engine { engine, level, depth, movetime } => {
                let effort = effort(*depth, *movetime)?;
                match (engine, *level) {
                    (None, None) => PlayerSpec::engine(effort),
                    (None, Some(level)) => PlayerSpec { effort, ..PlayerSpec::at_level(engines::level(level)?) },
                    (Some(name), None) => app.engines.spec(name, effort, start)?,
                    (Some(_), Some(_)) => {
                        return Err(Failure::bad_request("only Riverrook has levels: give engine or level"));
                    }
                }
            }
            Self::Algorithm { algorithm, eval, depth, movetime, tables } => {
                let (depth, evaluation) = (depth.map(lab::depth).transpose()?, lab::choice(*eval, tables.clone()));
                with_game!(G::KIND, Same => evaluation.load::<Same>().map(drop)).map_err(Failure::bad_request)?;
                let kind = PlayerKind::Algorithm(AlgorithmSpec { algorithm: *algorithm, evaluation });
                PlayerSpec::new(kind, effort(depth, *movetime)?)
            }
        };
        Ok(Some(PlayerSpec { time_control, ..spec }.or_movetime(DEFAULT_MOVETIME)))
    }
}

/// The seed of the player at `place`, drawn from that of the game or tournament.
pub fn seed_at(seed: u64, place: usize) -> u64 {
    let mut rng = fastrand::Rng::with_seed(seed);
    (0..=place).fold(0, |_, _| rng.u64(..))
}
