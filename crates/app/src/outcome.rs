//! How a game ended, in the form that answers and sessions give it.

use riverrook_arena::{Cause, Ending};
use riverrook_records::GameResult;
use riverrook_rules::Color;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use utoipa::openapi::{Object, RefOr, Schema, Type};
use utoipa::{PartialSchema, ToSchema};

/// The endings that the moves alone do not show.
const DECISIONS: [(Cause, Reason); 3] =
    [(Cause::Resignation, Reason::Resignation), (Cause::Agreement, Reason::Agreement), (Cause::Time, Reason::Timeout)];

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS, ToSchema)]
pub struct Outcome {
    pub result: GameResult,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    Resignation,
    Agreement,
    /// A draw if the other side has no material to win with.
    Timeout,
    /// An imported game gives its result, and its last position does not explain it.
    Recorded,
    #[serde(untagged)]
    Rules(#[ts(inline)] riverrook_rules::Reason),
}

// The derive macro does not know untagged variants.
impl ToSchema for Reason {}

impl PartialSchema for Reason {
    fn schema() -> RefOr<Schema> {
        let by_rules = Cause::ALL.into_iter().filter(|cause| matches!(cause, Cause::Rules(_))).map(Cause::code);
        let names = by_rules.chain(["resignation", "agreement", "timeout", "recorded"]);
        Object::builder().schema_type(Type::String).enum_values(Some(names)).into()
    }
}

impl From<riverrook_rules::Outcome> for Outcome {
    fn from(outcome: riverrook_rules::Outcome) -> Self {
        Self { result: outcome.into(), reason: Reason::Rules(outcome.reason) }
    }
}

impl Outcome {
    /// `None` unless the game ended by resignation, by agreement or on time.
    pub(crate) fn of_decision(ending: &Ending) -> Option<Self> {
        let (_, reason) = DECISIONS.into_iter().find(|&(cause, _)| cause == ending.cause)?;
        Some(Self { result: GameResult::won_by(ending.winner), reason })
    }

    pub(crate) fn to_decision(self) -> Option<Ending> {
        let (cause, _) = DECISIONS.into_iter().find(|&(_, reason)| reason == self.reason)?;
        Some(Ending::new(winner(self.result), cause))
    }
}

pub(crate) fn winner(result: GameResult) -> Option<Color> {
    Color::ALL.into_iter().find(|&color| result == GameResult::won_by(Some(color)))
}
