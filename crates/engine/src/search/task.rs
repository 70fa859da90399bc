//! What the threads of one search share.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use riverrook_rules::{History, Move};
use web_time::Instant;

use crate::level::Handicap;
use crate::network::Kernel;
use crate::table::HashTable;
use crate::time::Budget;
use crate::{Analysis, EngineGame, Limits, Network, RankedMove, Signals, Tablebase};

/// What a search has besides the network.
#[derive(Debug)]
pub(crate) enum Knowledge<'a, G> {
    /// The built-in tables of endings, and no more.
    Plain,
    /// A level's faults.
    Less(Handicap),
    /// A tablebase as well, for endings that the search may reach.
    Endings(&'a dyn Tablebase<G>),
    /// The result of each root move.
    Solved(Vec<RankedMove>),
}

impl<G> Knowledge<'_, G> {
    pub(super) fn of_root_move(&self, mv: Move) -> Option<&RankedMove> {
        let Self::Solved(moves) = self else { return None };
        moves.iter().find(|ranked| ranked.mv == mv)
    }

    /// Without a tablebase, all moves have the same rank.
    pub(super) fn rank(&self, mv: Move) -> usize {
        self.of_root_move(mv).map_or(0, |ranked| ranked.rank)
    }
}

#[derive(Debug)]
pub struct Task<'a, G> {
    pub(super) history: &'a History<G>,
    pub(crate) limits: &'a Limits,
    pub(super) signals: &'a Signals,
    pub(super) table: &'a HashTable,
    pub(super) network: &'a Network<G>,
    pub(super) kernel: Kernel,
    pub(super) knowledge: Knowledge<'a, G>,
    pub(super) budget: Budget,
    started: Instant,
    nodes: OwnCacheLine<AtomicU64>,
    tablebase_hits: OwnCacheLine<AtomicU64>,
    time_spent: AtomicBool,
    finished: AtomicBool,
}

/// Keeps a value that threads write away from the ones that they read at every node.
#[derive(Debug)]
#[repr(align(128))]
struct OwnCacheLine<T>(T);

impl<'a, G: EngineGame> Task<'a, G> {
    pub(crate) fn new(
        history: &'a History<G>,
        limits: &'a Limits,
        signals: &'a Signals,
        table: &'a HashTable,
        network: &'a Network<G>,
        knowledge: Knowledge<'a, G>,
    ) -> Self {
        Self {
            history,
            limits,
            signals,
            table,
            network,
            kernel: Kernel::best(),
            knowledge,
            budget: Budget::new(limits),
            started: Instant::now(),
            nodes: OwnCacheLine(0.into()),
            tablebase_hits: OwnCacheLine(0.into()),
            time_spent: false.into(),
            finished: false.into(),
        }
    }

    /// Gives one thread's result the counts of all threads.
    pub(crate) fn count_into(&self, analysis: &mut Analysis) {
        (analysis.nodes, analysis.elapsed, analysis.hashfull) = (self.nodes(), self.elapsed(), self.fullness());
        let at_root = matches!(self.knowledge, Knowledge::Solved(_));
        analysis.tablebase_hits = self.tablebase_hits.0.load(Relaxed) + u64::from(at_root);
    }

    fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    fn nodes(&self) -> u64 {
        self.nodes.0.load(Relaxed)
    }

    /// How full the hash table is, per mille. A search too short to fill one part in a thousand does not look.
    fn fullness(&self) -> u32 {
        if self.nodes() < self.table.capacity() as u64 / 1000 { 0 } else { self.table.fullness() }
    }

    /// Tells the helpers that the main thread is done.
    pub(crate) fn finish(&self) {
        self.finished.store(true, Relaxed);
    }

    pub(super) fn add_nodes(&self, nodes: u64) {
        self.nodes.0.fetch_add(nodes, Relaxed);
    }

    pub(super) fn count_tablebase_hit(&self) {
        self.tablebase_hits.0.fetch_add(1, Relaxed);
    }

    pub(super) fn nodes_left(&self) -> u64 {
        self.limits.nodes.unwrap_or(u64::MAX).saturating_sub(self.nodes())
    }

    /// The soft limit has passed. A search that is pondering goes on until its ponder hits.
    pub(super) fn spend_time(&self) {
        self.time_spent.store(true, Relaxed);
    }

    /// Time spent pondering counts, so a long ponder that hits is answered at once.
    pub(super) fn must_stop(&self) -> bool {
        let out_of_time =
            || self.time_spent.load(Relaxed) || self.budget.hard.is_some_and(|hard| self.elapsed() >= hard);
        self.finished.load(Relaxed) || self.signals.is_stopped() || !self.signals.is_pondering() && out_of_time()
    }
}
