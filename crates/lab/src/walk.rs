//! The bookkeeping of a search: it counts the nodes, watches the limits and tells the recorder, so that the algorithms
//! need do none of that.

use std::time::Duration;

use fastrand::Rng;
use riverrook_engine::{Signals, chance};
use riverrook_rules::Move;
use web_time::Instant;

use crate::position::Position;
use crate::tree::{Note, Recorder};
use crate::value::{Line, Value, Window};
use crate::{Algorithm, EvaluationError, Report, Search};

/// The longest time between two looks at the clock and the signals, whatever the evaluation's speed.
const POLL_TIME: Duration = Duration::from_millis(1);
const MOST_POLL_NODES: u64 = 4096;
const PROGRESS_TIME: Duration = Duration::from_millis(200);

/// The size of a searched tree. With iterative deepening, that of all its trees together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// Every position visited, the root included.
    pub nodes: u64,
    /// The nodes where the search went no deeper.
    pub leaves: u64,
    /// The times that a move brought alpha up to beta, even if it was its node's last move.
    pub cutoffs: u64,
}

impl Counts {
    pub fn internal(self) -> u64 {
        self.nodes - self.leaves
    }

    /// The children of the average internal node; 0 if there is none.
    pub fn branching(self) -> f64 {
        if self.internal() == 0 { 0.0 } else { (self.nodes - 1) as f64 / self.internal() as f64 }
    }
}

/// Why a search ended before its time.
#[derive(Debug)]
pub(crate) enum Halt {
    Stopped,
    Failed(EvaluationError),
}

/// A node's best line.
pub(crate) type Found = Result<Line, Halt>;

pub(crate) struct Walk<'a> {
    search: &'a Search,
    signals: &'a Signals,
    progress: &'a mut dyn FnMut(&Report),
    recorder: Option<&'a mut Recorder>,
    pub rng: Rng,
    root_moves: Vec<Move>,
    /// The distance from the root, which is at 0.
    pub ply: i32,
    /// The ply whose children are all leaves, if those may be counted at a glance and not visited.
    glancing_ply: Option<i32>,
    needs_order: bool,
    counts: Counts,
    /// The best of the root moves that have been searched to the end.
    best_so_far: Line,
    /// The answer, if the search had to stop now.
    report: Report,
    started: Instant,
    last_poll: Duration,
    last_progress: Duration,
    poll_nodes: u64,
    next_poll: u64,
}

impl<'a> Walk<'a> {
    pub fn new(
        search: &'a Search,
        root: &impl Position,
        signals: &'a Signals,
        progress: &'a mut dyn FnMut(&Report),
        recorder: Option<&'a mut Recorder>,
    ) -> Self {
        let (mut rng, mut root_moves) = (Rng::with_seed(search.seed), root.moves());
        if search.shuffle {
            chance::shuffle(&mut rng, &mut root_moves);
        }
        Self {
            // Below the root, the order of the moves changes only what is cut off, and how a tree is drawn.
            needs_order: search.algorithm.prunes() || recorder.is_some(),
            glancing_ply: None,
            search,
            signals,
            progress,
            recorder,
            rng,
            report: Report::unsearched(root_moves.first().copied()),
            root_moves,
            ply: -1,
            counts: Counts::default(),
            best_so_far: Line::WORST,
            started: Instant::now(),
            last_poll: Duration::ZERO,
            last_progress: Duration::ZERO,
            poll_nodes: 1,
            next_poll: 2,
        }
    }

    /// Visits the root with `search`, which is to look `depth` plies ahead.
    pub fn root(&mut self, depth: i32, search: impl FnOnce(&mut Self) -> Found) -> Found {
        if let Some(recorder) = &mut self.recorder {
            recorder.begin(depth);
        }
        let stops_at_depth = self.search.algorithm != Algorithm::Quiescence;
        self.glancing_ply = (stops_at_depth && depth > 1 && self.recorder.is_none()).then_some(depth - 1);
        let line = self.visit(Move::NULL, Window::FULL, search)?;
        self.report.depth = depth as u32;
        self.report.adopt(&line);
        self.tell_progress();
        Ok(line)
    }

    /// Plays `mv`, and visits the position after it with `search`, which is handed `window`.
    #[inline(always)]
    pub fn child<P: Position>(
        &mut self,
        position: &P,
        mv: Move,
        window: Window,
        search: impl FnOnce(&mut Self, &P, Window) -> Found,
    ) -> Found {
        if self.glancing_ply == Some(self.ply)
            && self.counts.nodes < self.next_poll
            && let Some(white) = position.glance(mv)
        {
            self.counts.nodes += 1;
            self.counts.leaves += 1;
            return Ok(Line::leaf(Value::centipawns(position.turn().pick(-white, white))));
        }
        self.visit(mv, window, |walk| search(walk, &position.after(mv), window))
    }

    #[inline(never)]
    fn visit(&mut self, mv: Move, window: Window, search: impl FnOnce(&mut Self) -> Found) -> Found {
        if self.counts.nodes >= self.next_poll {
            self.poll()?;
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.enter(mv, window, self.counts);
        }
        self.counts.nodes += 1;
        let nodes = self.counts.nodes;

        self.ply += 1;
        let line = search(self)?;
        self.ply -= 1;

        self.counts.leaves += u64::from(self.counts.nodes == nodes);
        if let Some(recorder) = &mut self.recorder {
            recorder.leave(Some(line.value), self.counts);
        }
        if self.ply == 0 && self.report.depth == 0 {
            self.best_so_far.keep_better(mv, line.clone());
        }
        Ok(line)
    }

    /// The legal moves in alphabetical order, except that a player shuffles those of the root.
    #[inline]
    pub fn moves(&self, position: &impl Position) -> Vec<Move> {
        match self.ply {
            0 => self.root_moves.clone(),
            _ if self.needs_order => position.moves(),
            _ => position.unsorted_moves(),
        }
    }

    /// The value of a position in which the game is over or no depth is left; `None` for any other.
    #[inline(always)]
    pub fn leaf(&self, position: &impl Position, depth: i32) -> Result<Option<Value>, Halt> {
        match self.game_over(position) {
            None if depth == 0 => self.evaluate(position).map(Some),
            ended => Ok(ended),
        }
    }

    /// The value of a position with no legal move.
    #[inline(always)]
    pub fn game_over(&self, position: &impl Position) -> Option<Value> {
        position.ending().map(|outcome| if outcome.winner.is_some() { Value::lost_at(self.ply) } else { Value::DRAW })
    }

    /// The evaluation, for the side to move.
    #[inline(always)]
    pub fn evaluate(&self, position: &impl Position) -> Result<Value, Halt> {
        let value = Value::centipawns(position.evaluate().map_err(Halt::Failed)?);
        Ok(position.turn().pick(value, -value))
    }

    /// Counts a cut-off in a node with these moves.
    #[inline]
    pub fn cut_off(&mut self, moves: &[Move]) {
        self.counts.cutoffs += 1;
        if let Some(recorder) = &mut self.recorder {
            recorder.cut_off(moves);
        }
    }

    /// Tells the recorder what it could not see for itself.
    #[inline]
    pub fn note(&mut self, note: Note) {
        if let Some(recorder) = &mut self.recorder {
            recorder.note(note);
        }
    }

    /// What has been found, after the algorithm has returned.
    pub fn finish(mut self, finished: bool) -> Report {
        if let Some(recorder) = &mut self.recorder {
            recorder.abandon(self.counts);
        }
        self.update_report();
        self.report.finished = finished;
        self.report
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Halt> {
        let (elapsed, most_nodes) = (self.started.elapsed(), self.search.nodes.unwrap_or(u64::MAX));
        let is_late = self.search.movetime.is_some_and(|movetime| elapsed >= movetime);
        if is_late || self.counts.nodes >= most_nodes || self.signals.is_stopped() {
            return Err(Halt::Stopped);
        }
        if elapsed >= self.last_progress + PROGRESS_TIME {
            self.last_progress = elapsed;
            self.tell_progress();
        }
        let is_quick = elapsed < self.last_poll + POLL_TIME;
        self.poll_nodes = if is_quick { 2 * self.poll_nodes } else { self.poll_nodes / 2 }.clamp(1, MOST_POLL_NODES);
        (self.last_poll, self.next_poll) = (elapsed, most_nodes.min(self.counts.nodes + self.poll_nodes));
        Ok(())
    }

    fn update_report(&mut self) {
        if self.report.depth == 0 {
            self.report.adopt(&self.best_so_far);
        }
        (self.report.counts, self.report.elapsed) = (self.counts, self.started.elapsed());
    }

    fn tell_progress(&mut self) {
        self.update_report();
        (self.progress)(&self.report);
    }
}
