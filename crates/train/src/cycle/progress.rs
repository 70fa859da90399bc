//! What the learning loop is doing.

use std::fmt;
use std::path::Path;

use riverrook_arena::Standing;

use super::{BEST, Round};
use crate::fit;

#[derive(Clone, Copy, Debug)]
pub enum Progress<'a> {
    Generating {
        round: usize,
        done: u64,
        total: u64,
    },
    Fitting {
        round: usize,
        progress: fit::Progress,
    },
    Testing {
        round: usize,
        standing: &'a Standing,
    },
    Finished {
        round: usize,
        result: &'a Round,
    },
    /// Someone else has changed [`BEST`], and their file now has this name.
    SetAside(&'a Path),
}

impl fmt::Display for Progress<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (round, state) = match *self {
            Progress::Generating { round, done, total } => (round, format!("self-play, {done} of {total} positions")),
            Progress::Fitting { round, progress: fit::Progress::Training { done, total } } => {
                (round, format!("fitting, {}%", 100 * done as u64 / total as u64))
            }
            Progress::Fitting { round, .. } => (round, "fitting".into()),
            Progress::Testing { round, standing } => {
                let score = 100.0 * standing.tally.score().unwrap_or_default();
                (round, format!("testing, {score:.1}% after {} games", standing.tally.games()))
            }
            Progress::Finished { round, result } => (round, summary(result)),
            Progress::SetAside(path) => return write!(f, "{BEST} had been changed, and is kept as {}", path.display()),
        };
        write!(f, "Round {round}: {state}")
    }
}

fn summary(round: &Round) -> String {
    let fitted = format!("{} positions, width {}", round.positions, round.fit.width);
    let Some(trial) = round.trial() else { return fitted };
    let elo = trial.elo.zip(trial.elo_error).map(|(elo, error)| format!(", {elo:+.0} ± {error:.0} Elo"));
    let verdict = match trial.promoted {
        true => "promoted",
        false if trial.games >= round.test_games => "undecided and so not promoted",
        false => "not promoted",
    };
    format!("{fitted}, {verdict} after {} games{}", trial.games, elo.unwrap_or_default())
}
