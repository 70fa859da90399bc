//! Runs a test suite: any player on each position of an EPD file.

mod report;
mod suite;

use std::time::Duration;

pub use report::{Attempt, Spent, Status, SuiteReport};
use riverrook_arena::{Player, Reply, StartError, Thought, Turn};
use riverrook_engine::{EngineGame, Signals};
use riverrook_rules::{Game, History, Move, Notation, Score};
use suite::{Case, Test};
pub use suite::{Suite, SuiteError, SuiteLines};
use web_time::Instant;

use crate::matches::Entrant;
use crate::operations::Operations;

/// For a player with no limit of any kind.
const DEFAULT_MOVETIME: Duration = Duration::from_secs(1);

/// Why a player cannot take a suite.
#[derive(Debug, thiserror::Error)]
pub enum SolverError {
    #[error("a suite is limited by depth, nodes or movetime, and not by a clock")]
    Clock,
    #[error(transparent)]
    Start(#[from] StartError),
}

/// Starts a player, with a limit of some kind. One that chooses at random does the same in every run.
pub fn start<G: EngineGame>(entrant: Entrant<G>) -> Result<Box<dyn Player<G>>, SolverError> {
    match entrant {
        Entrant::Custom(make) => Ok(make()),
        Entrant::Spec(spec) if spec.time_control.is_some() => Err(SolverError::Clock),
        Entrant::Spec(spec) => Ok(spec.or_movetime(DEFAULT_MOVETIME).or_seed(Some(0)).start()?),
    }
}

impl<G: Game> Suite<G> {
    /// Tells of each position as it is finished. Stopping `signals` drops the one in hand, and keeps those before it.
    pub fn run(
        &self,
        player: &mut dyn Player<G>,
        notation: Notation,
        signals: &Signals,
        mut tell: impl FnMut(&Attempt),
    ) -> SuiteReport {
        let attempts = self.cases.iter().map(|case| case.attempt(player, notation, signals));
        let finished = attempts.take_while(|_| !signals.is_stopped()).inspect(|attempt| tell(attempt)).collect();
        SuiteReport::new(player.name(), G::KIND, finished, self.cases.len())
    }
}

impl<G: Game> Case<G> {
    fn attempt(&self, player: &mut dyn Player<G>, notation: Notation, signals: &Signals) -> Attempt {
        let blank = Attempt { line: self.line, id: self.id.clone(), ..Attempt::default() };
        let test @ Test { position, operations } = match &self.test {
            Ok(test) => test,
            Err(fault) => return Attempt { status: Status::Unusable, error: Some(fault.clone()), ..blank },
        };
        let asked = Attempt { fen: Some(position.explicit_fen()), expected: Some(test.describe(notation)), ..blank };
        let (Reply { mv, thought }, searched, found) = match search(player, position, operations, signals) {
            Ok(outcome) => outcome,
            Err(error) => return Attempt { status: Status::Failed, error: Some(error), ..asked },
        };
        Attempt {
            status: if found.is_some() { Status::Solved } else { Status::Unsolved },
            solved: found.is_some(),
            r#move: Some(position.write_move(mv, Notation::Coordinate)),
            text: Some(position.write_move(mv, notation)),
            score: thought.score.map(|score| score.for_white(position.turn())),
            solution: found.unwrap_or_default(),
            searched: Some(searched),
            ..asked
        }
    }
}

/// The reply, what the whole search took, and what it had taken when its answer became right for good.
fn search<G: Game>(
    player: &mut dyn Player<G>,
    position: &G,
    operations: &Operations,
    signals: &Signals,
) -> Result<(Reply, Spent, Option<Spent>), String> {
    player.check_variant(position).map_err(|error| error.to_string())?;
    // A position's result does not depend on its place in the file.
    player.number_next_game(0);
    player.new_game(position).map_err(|failure| failure.to_string())?;

    let (turn, started, mut found) = (Turn::untimed(History::new(position.clone())), Instant::now(), None);
    let spent = |thought: &Thought| Spent::new(started.elapsed(), thought);
    let mut choose = |mv, thought: &Thought| {
        found = is_answer(position, operations, mv, thought.score).then(|| found.unwrap_or_else(|| spent(thought)));
    };
    let mut progress = |so_far: &Thought| {
        if let Some(&mv) = so_far.pv.first() {
            choose(mv, so_far);
        }
    };
    let reply = player.think(&turn, signals, &mut progress).map_err(|failure| failure.to_string())?;
    choose(reply.mv, &reply.thought);
    let searched = spent(&reply.thought);
    Ok((reply, searched, found))
}

/// Where best moves are named they decide, so that a player without scores can take a suite of mates too.
fn is_answer<G: Game>(position: &G, operations: &Operations, mv: Move, score: Option<Score>) -> bool {
    let Operations { best, avoided, mate, .. } = operations;
    let is_wanted = match *mate {
        _ if !best.is_empty() => best.contains(&mv),
        Some(most @ 1..) => mates(position, mv) || matches!(score, Some(Score::Mate(n)) if (2..=most).contains(&n)),
        Some(most) => matches!(score, Some(Score::Mate(n)) if (most..0).contains(&n)),
        None => true,
    };
    is_wanted && !avoided.contains(&mv)
}

fn mates<G: Game>(position: &G, mv: Move) -> bool {
    let mut after = position.clone();
    after.play_unchecked(mv);
    after.outcome_without_moves().is_some_and(|outcome| outcome.winner == Some(position.turn()))
}
