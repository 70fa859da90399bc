//! Reviewing games: a stream of them into documents, or one of the library's step by step.

pub mod batch;
mod consultant;
mod document;
mod pool;
pub mod stored;

pub use consultant::Consultant;
pub use document::{Outputs, ReviewFormat, document};
pub use pool::{Progress, finish, review_all};
use riverrook_coach::Language;
use riverrook_rules::{GameKind, Notation};
use serde::Deserialize;
pub use stored::StoredReview;

use crate::api::Failure;

/// How the coach is to speak.
#[derive(Clone, Copy, Debug, Deserialize, utoipa::IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
pub struct Voice {
    pub language: Option<Language>,
    pub notation: Option<Notation>,
}

impl Voice {
    pub fn language(self) -> Language {
        self.language.unwrap_or_default()
    }

    /// Refuses a notation that is another game's.
    pub fn notation_for(self, game: GameKind) -> Result<Notation, Failure> {
        Notation::choose(self.notation, game).map_err(Failure::bad_request)
    }
}
