//! What a search is asked for, and how it is stopped.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use riverrook_rules::{Game, Move};

/// The deepest iteration. Larger depths are treated as this one.
pub const MAX_DEPTH: u32 = 120;
pub const DEFAULT_MOVE_OVERHEAD: Duration = Duration::from_millis(10);
/// The time for an analysis that nothing else limits.
pub const DEFAULT_ANALYSIS_TIME: Duration = Duration::from_secs(2);

/// The clock of the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    pub remaining: Duration,
    pub increment: Duration,
    /// Moves until the next time control; `None` is sudden death.
    pub moves_to_go: Option<u32>,
}

/// The first limit that is reached ends the search, though never before it has a move. The default has none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Limits {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    /// No new iteration starts after this many nodes.
    pub soft_nodes: Option<u64>,
    pub movetime: Option<Duration>,
    pub clock: Option<Clock>,
    /// Stop at a mate in this many moves or fewer.
    pub mate: Option<u32>,
    /// Time that each move loses between the engine and the clock.
    pub move_overhead: Duration,
    /// How many of the best moves get a line of their own.
    pub lines: usize,
    /// Search only these moves.
    pub root_moves: Option<Vec<Move>>,
    /// Prune few moves, which steadies the scores of a search of a few hundred nodes.
    #[doc(hidden)]
    pub is_broad: bool,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            depth: None,
            nodes: None,
            soft_nodes: None,
            movetime: None,
            clock: None,
            mate: None,
            move_overhead: DEFAULT_MOVE_OVERHEAD,
            lines: 1,
            root_moves: None,
            is_broad: false,
        }
    }
}

impl Limits {
    /// These limits, with `movetime` if they give no depth, nodes or time.
    #[doc(hidden)]
    pub fn or_movetime(mut self, movetime: Duration) -> Self {
        if self.depth.is_none() && self.nodes.is_none() && self.movetime.is_none() {
            self.movetime = Some(movetime);
        }
        self
    }

    /// The legal moves that may be searched.
    #[doc(hidden)]
    pub fn moves_in<G: Game>(&self, position: &G) -> Vec<Move> {
        let mut moves = position.legal_moves();
        moves.retain(|mv| self.root_moves.as_ref().is_none_or(|wanted| wanted.contains(mv)));
        moves
    }
}

/// A handle on running searches, for other threads. Clones share their state, and a search only reads it.
#[derive(Clone, Debug, Default)]
pub struct Signals(Arc<Flags>);

#[derive(Debug, Default)]
struct Flags {
    stopped: AtomicBool,
    pondering: AtomicBool,
    watch: Option<fn() -> bool>,
}

impl Signals {
    /// Signals for a search on the opponent's time: its time limits wait for [`Self::ponder_hit`].
    pub fn pondering() -> Self {
        Self(Arc::new(Flags { pondering: true.into(), ..Flags::default() }))
    }

    /// Signals that also stop when `is_due` says so, where there is no other thread to stop them.
    #[doc(hidden)]
    pub fn watching(is_due: fn() -> bool) -> Self {
        Self(Arc::new(Flags { watch: Some(is_due), ..Flags::default() }))
    }

    pub fn stop(&self) {
        self.0.stopped.store(true, Ordering::Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.0.stopped.load(Ordering::Relaxed) || self.0.watch.is_some_and(|is_due| is_due())
    }

    /// The opponent has played the expected move.
    pub fn ponder_hit(&self) {
        self.0.pondering.store(false, Ordering::Relaxed);
    }

    pub fn is_pondering(&self) -> bool {
        self.0.pondering.load(Ordering::Relaxed)
    }
}
