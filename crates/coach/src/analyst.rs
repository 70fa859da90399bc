//! Asks the engine about positions.

use std::any::Any;
use std::convert::Infallible;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use riverrook_engine::{Engine, EngineGame, Limits, Score, Signals, Tablebase, share_out};
use riverrook_rules::{Chess, Game, History, Move};
use serde::{Deserialize, Serialize};

use crate::scale::Factor;
use crate::second_opinion::{self, Halt, SearchError, Searcher};

pub const DEFAULT_NODES: u64 = 50_000;
/// A close look costs this many glances.
const CLOSE_LOOK: u32 = 5;
/// A move that is added to a short line gets this part of a glance.
const EXTENSION: u32 = 8;
/// A line is followed this far, so that its captures can be counted, and further only to a mate.
const LINE_PLIES: usize = 12;
pub(crate) const MATE_PLIES: usize = 60;
const HASH_MIB: usize = 4;

/// The search that each position gets. Those around a suspect move get five times as much again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Effort {
    /// Gives the same review on every machine and with any number of threads.
    Nodes(u64),
    Movetime(Duration),
}

impl Effort {
    fn limits(self, times: u32, parts: u32) -> Limits {
        let (nodes, movetime) = match self {
            Self::Nodes(nodes) => (Some((nodes.saturating_mul(times.into()) / u64::from(parts)).max(1)), None),
            Self::Movetime(time) => (None, Some(time.saturating_mul(times) / parts)),
        };
        // Depth by depth, a mate in two is as short as it gets.
        Limits { nodes, movetime, mate: Some(2), move_overhead: Duration::ZERO, ..Limits::default() }
    }
}

#[derive(Clone, Debug)]
pub struct Settings {
    pub effort: Effort,
    /// How many positions are searched at once.
    pub threads: usize,
    /// For chess endings with more pieces than the engine's own tables have.
    #[doc(hidden)]
    pub tablebase: Option<Arc<dyn Tablebase<Chess>>>,
    /// Stopping these ends a review, which keeps what it has.
    pub signals: Signals,
}

impl Default for Settings {
    fn default() -> Self {
        Self { effort: Effort::Nodes(DEFAULT_NODES), threads: 1, tablebase: None, signals: Signals::default() }
    }
}

/// Best play from a position, and its score for the side to move on the formulas' scale.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Finding {
    pub score: Score,
    pub line: Vec<Move>,
}

impl Finding {
    pub fn best(&self) -> Option<Move> {
        self.line.first().copied()
    }

    /// The score for the side that has just moved.
    pub fn score_for_mover(&self) -> Score {
        match self.score {
            Score::Cp(cp) => Score::Cp(-cp),
            Score::Mate(moves @ ..=0) => Score::Mate(1 - moves),
            Score::Mate(moves) => Score::Mate(-moves),
        }
    }

    /// The same, seen from before the move that led here.
    pub fn preceded_by(&self, mv: Move) -> Self {
        let line = [mv].into_iter().chain(self.line.iter().copied()).take(MATE_PLIES).collect();
        Self { score: self.score_for_mover(), line }
    }

    /// The better of two for the side to move, or this one if they are equal.
    pub fn max(self, other: Self) -> Self {
        let rank = |score| match score {
            Score::Cp(cp) => (0, cp),
            Score::Mate(moves @ 1..) => (1, -moves),
            Score::Mate(moves) => (-1, -moves),
        };
        if rank(other.score) > rank(self.score) { other } else { self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Look {
    Glance,
    Close,
    /// A close look at all moves but one.
    Without(Move),
    /// A glance at one move, with its line played out.
    Only(Move),
}

#[derive(derive_more::Debug)]
#[debug("Analyst({settings:?})")]
pub(crate) struct Analyst<'a, G: EngineGame> {
    source: Source<'a, G>,
    settings: &'a Settings,
    /// Why another engine has failed. It is asked no more after that.
    pub failure: Option<SearchError>,
}

enum Source<'a, G: EngineGame> {
    Own(Box<Engine<G>>, Factor),
    Other(&'a mut dyn Searcher<G>),
}

impl<'a, G: EngineGame> Analyst<'a, G> {
    pub fn new(settings: &'a Settings) -> Self {
        let mut engine = Engine::new();
        // Failing that, the table that it came with will do.
        engine.set_hash(HASH_MIB).ok();
        if let Some(tablebase) = (&settings.tablebase as &dyn Any).downcast_ref::<Option<Arc<dyn Tablebase<G>>>>() {
            engine.set_tablebase(tablebase.clone());
        }
        let factor = Factor::fit(engine.network().scale());
        Self { source: Source::Own(Box::new(engine), factor), settings, failure: None }
    }

    pub fn asking(searcher: &'a mut dyn Searcher<G>, settings: &'a Settings) -> Self {
        Self { source: Source::Other(searcher), settings, failure: None }
    }

    /// Searches from a clean slate, so that the order of the questions does not change their answers.
    /// Gives nothing if it is stopped or has failed.
    pub fn look(&mut self, history: History<G>, look: Look) -> Option<Finding> {
        if self.failure.is_some() {
            return None;
        }
        match self.try_look(history, look) {
            Ok(finding) => return Some(finding),
            Err(Halt::Failed(error)) => self.failure = Some(error),
            Err(Halt::Stopped) => {}
        }
        None
    }

    fn try_look(&mut self, mut history: History<G>, look: Look) -> Result<Finding, Halt> {
        let effort = self.settings.effort;
        let others = |excluded| history.position().legal_moves().into_iter().filter(|&mv| mv != excluded).collect();
        let (times, root_moves) = match look {
            Look::Glance => (1, None),
            Look::Close => (CLOSE_LOOK, None),
            Look::Without(excluded) => (CLOSE_LOOK, Some(others(excluded))),
            Look::Only(mv) => (1, Some(vec![mv])),
        };
        let limits = Limits { root_moves, ..effort.limits(times, 1) };
        match &mut self.source {
            Source::Own(engine, _) => engine.new_game(),
            Source::Other(searcher) => searcher.new_game(history.start())?,
        }
        let mut finding = self.search(&history, &limits)?;
        if look == Look::Glance {
            return Ok(finding);
        }
        // A search's line can break off early, in the middle of an exchange or short of its mate.
        let wanted = if matches!(finding.score, Score::Mate(_)) { MATE_PLIES } else { LINE_PLIES };
        let mut rest = std::mem::take(&mut finding.line);
        while let Some(played) = play_until_the_end(&mut history, &rest) {
            finding.line.extend(played);
            if finding.line.len() >= wanted || history.outcome().is_some() {
                break;
            }
            rest = self.search(&history, &effort.limits(1, EXTENSION))?.line;
        }
        Ok(finding)
    }

    fn search(&mut self, history: &History<G>, limits: &Limits) -> Result<Finding, Halt> {
        let signals = &self.settings.signals;
        match &mut self.source {
            Source::Own(engine, factor) => {
                let line = engine.search(history, limits, signals, &mut |_| {}).lines.swap_remove(0);
                let finding = Finding { score: factor.score(&line), line: line.pv };
                if signals.is_stopped() { Err(Halt::Stopped) } else { Ok(finding) }
            }
            Source::Other(searcher) => second_opinion::search(*searcher, history, limits, signals),
        }
    }
}

/// Plays the moves until one ends the game, and gives those played, if there are any.
pub(crate) fn play_until_the_end<'a, G: Game>(history: &mut History<G>, moves: &'a [Move]) -> Option<&'a [Move]> {
    let last = moves.iter().position(|&mv| {
        history.push(mv).expect("the engine's moves are legal");
        history.outcome().is_some()
    });
    Some(last.map_or(moves, |last| &moves[..=last])).filter(|played| !played.is_empty())
}

/// The game up to a ply, from no further back than a repetition or the last move could matter.
pub(crate) fn recent_history<G: Game>(game: &History<G>, ply: usize) -> History<G> {
    let first = ply.saturating_sub(game.positions()[ply].quiet_plies().clamp(1, G::MOVE_LIMIT).into());
    let mut history = History::new(game.positions()[first].clone());
    game.moves()[first..ply].iter().for_each(|&mv| history.push(mv).expect("the moves were legal the first time"));
    history
}

/// Looks at positions of a game, each given by its ply, sharing them out among the analysts.
pub(crate) fn look_at<G: EngineGame>(
    analysts: &mut [Analyst<G>],
    game: &History<G>,
    questions: &[(usize, Look)],
) -> Vec<Option<Finding>> {
    let mut answers = vec![None; questions.len()];
    let ControlFlow::<Infallible>::Continue(()) = share_out(
        analysts.iter_mut().collect(),
        questions.iter().zip(&mut answers),
        |analyst, (&(ply, look), answer)| Some((answer, analyst.look(recent_history(game, ply), look))),
        |(answer, finding)| {
            *answer = finding;
            ControlFlow::Continue(())
        },
    );
    answers
}
