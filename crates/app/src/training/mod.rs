//! Daily training: one queue of mistakes, problems, repertoire positions and endings.
//!
//! Nothing is kept between the moves of an exercise. Each request names the moves so far, and the answer stays here.

mod calendar;
mod decks;
mod drill;
mod endings;
mod examiner;
mod problem;
mod queue;
mod repertoire;

pub(crate) use calendar::day_of;
pub use decks::{Enrolment, NewDeck, TrainingSettings, enrol};
pub use drill::{Drill, DrillMove, DrillPlace, DrillSolution, DrillStep, Goal, StepResult, open, play, solution};
pub use endings::{ENDINGS, Ending};
pub use queue::{DeckProgress, Training, TrainingDay, TrainingQuery, overview, whole_overview};
pub use repertoire::Departure;
pub(crate) use repertoire::departures;
pub use riverrook_library::training::ExerciseKind;
