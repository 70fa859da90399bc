//! One search by one algorithm: what is asked, and what comes back.

use std::time::Duration;

use riverrook_engine::{EngineGame, Score, Signals};
use riverrook_rules::{Move, Notation};

use crate::position::{Board, Position};
use crate::tree::Recorder;
use crate::value::{Line, Value};
use crate::walk::{Halt, Walk};
use crate::{Algorithm, Counts, Evaluation, EvaluationError, MoveLabel, Run, Tree};

/// Larger depths are treated as this one.
pub const MAX_DEPTH: u32 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Search {
    pub algorithm: Algorithm,
    /// In plies, from 1. `random` and `greedy` always look one ply ahead.
    pub depth: u32,
    /// For `random`, and for `shuffle`.
    pub seed: u64,
    /// Try the root's moves in a random order, so that a player chooses among equal moves at random.
    pub shuffle: bool,
    /// Stop after so many nodes.
    pub nodes: Option<u64>,
    /// Stop after so much time.
    pub movetime: Option<Duration>,
}

/// What a search has found. One that was stopped gives its last whole depth, or else the best of the moves that it had
/// time for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    /// The best move and the play expected after it. Empty only where there is no legal move.
    pub line: Vec<Move>,
    /// For the side to move.
    pub score: Score,
    /// The last depth that was searched to its end, or 0.
    pub depth: u32,
    pub counts: Counts,
    pub elapsed: Duration,
    /// Whether the search came to its end without being stopped.
    pub finished: bool,
    /// Whether any move has been searched, so that the score rests on a line.
    is_scored: bool,
}

impl Report {
    pub fn best(&self) -> Option<Move> {
        self.line.first().copied()
    }

    pub(crate) fn unsearched(any_move: Option<Move>) -> Self {
        let (line, counts, elapsed) = (Vec::from_iter(any_move), Counts::default(), Duration::ZERO);
        Self { line, score: Score::Cp(0), depth: 0, counts, elapsed, finished: false, is_scored: false }
    }

    pub(crate) fn adopt(&mut self, line: &Line) {
        if let Some(score) = line.value.score() {
            (self.line, self.score, self.is_scored) = (line.moves(), score, true);
        }
    }
}

impl Search {
    /// The search as the textbook has it: in a fixed order, and to its end.
    pub fn new(algorithm: Algorithm, depth: u32) -> Self {
        Self { algorithm, depth, seed: 0, shuffle: false, nodes: None, movetime: None }
    }

    /// Searches until the end, a limit or a signal. `progress` is called five times a second, and after each depth.
    /// Only a custom evaluation can fail, and its error comes back as it is.
    pub fn run<G: EngineGame>(
        &self,
        position: &G,
        evaluation: &Evaluation<G>,
        signals: &Signals,
        progress: &mut dyn FnMut(&Report),
    ) -> Result<Report, EvaluationError> {
        self.walk(&Board::new(position, evaluation), signals, progress, None)
    }

    /// Does the same search, and keeps its tree: all of it, or as many plies from the top as fit in `max_nodes`.
    #[doc(hidden)]
    pub fn record<G: EngineGame>(
        &self,
        position: &G,
        evaluation: &Evaluation<G>,
        signals: &Signals,
        notation: Notation,
        max_nodes: usize,
    ) -> Result<Tree, EvaluationError> {
        self.record_from(&Board::new(position, evaluation), evaluation.name(), signals, notation, max_nodes)
    }

    /// The table's row for what this search found in `position`.
    #[doc(hidden)]
    pub fn row<G: EngineGame>(
        &self,
        position: &G,
        evaluation: &Evaluation<G>,
        report: &Report,
        notation: Notation,
    ) -> Run {
        let best = report.best().map(|mv| MoveLabel::new(position, mv, notation));
        Run::of_search(self, evaluation.name(), report, best, position.turn())
    }

    pub(crate) fn record_from(
        &self,
        root: &impl Position,
        evaluation: &str,
        signals: &Signals,
        notation: Notation,
        max_nodes: usize,
    ) -> Result<Tree, EvaluationError> {
        let mut recorder = Recorder::new(max_nodes);
        let report = self.walk(root, signals, &mut |_| {}, Some(&mut recorder))?;
        let best = report.best().map(|mv| root.label(mv, notation));
        let run = Run::of_search(self, evaluation, &report, best, root.turn());
        Ok(Tree::new(recorder, root, self.algorithm, notation, run, report.finished))
    }

    /// The depth that the algorithm really looks ahead.
    pub(crate) fn plies(&self) -> u32 {
        if self.algorithm.has_depth() { self.depth.clamp(1, MAX_DEPTH) } else { 1 }
    }

    fn walk(
        &self,
        root: &impl Position,
        signals: &Signals,
        progress: &mut dyn FnMut(&Report),
        recorder: Option<&mut Recorder>,
    ) -> Result<Report, EvaluationError> {
        let mut walk = Walk::new(self, root, signals, progress, recorder);
        let mut report = match self.algorithm.run(&mut walk, root, self.plies() as i32) {
            Err(Halt::Failed(error)) => return Err(error),
            found => walk.finish(found.is_ok()),
        };
        if !report.is_scored {
            let value = Value::centipawns(root.evaluate()?);
            report.score = root.turn().pick(value, -value).score().unwrap_or(report.score);
        }
        Ok(report)
    }
}
