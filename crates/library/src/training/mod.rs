//! What an owner trains, and when each exercise comes back.

mod decks;
mod exercises;
mod memory;
mod reading;
mod repertoire;

pub use decks::{Deck, Source};
pub use exercises::{DayTally, Listed, SavedExercise};
pub use memory::Memory;
pub use repertoire::{position_subject, repertoire_nodes};
use serde::{Deserialize, Serialize};

/// A date in the owner's own time zone, counted from 1970.
pub type Day = i32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
pub enum ExerciseKind {
    Mistake,
    Problem,
    Repertoire,
    Ending,
}

riverrook_rules::names!(
    ExerciseKind, "kind": Mistake = "mistake", Problem = "problem", Repertoire = "repertoire", Ending = "ending"
);
