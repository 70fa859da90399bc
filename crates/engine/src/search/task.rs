//! What the threads of one search share.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use riverrook_rules::History;

use crate::network::Kernel;
use crate::table::Table;
use crate::time::Budget;
use crate::{EngineGame, Limits, Network, Signals};

#[derive(Debug)]
pub struct Task<'a, G> {
    pub(super) history: &'a History<G>,
    pub(super) limits: &'a Limits,
    pub(super) signals: &'a Signals,
    pub(super) table: &'a Table,
    pub(super) network: &'a Network<G>,
    pub(super) kernel: Kernel,
    pub(super) budget: Budget,
    started: Instant,
    nodes: OwnCacheLine<AtomicU64>,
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
        table: &'a Table,
        network: &'a Network<G>,
        kernel: Kernel,
    ) -> Self {
        let (budget, started, nodes) = (Budget::new(limits), Instant::now(), OwnCacheLine(0.into()));
        let (time_spent, finished) = (false.into(), false.into());
        Self { history, limits, signals, table, network, kernel, budget, started, nodes, time_spent, finished }
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.nodes.0.load(Relaxed)
    }

    /// How full the hash table is, per mille. A search too short to fill one part in a thousand does not look.
    pub(crate) fn fullness(&self) -> u32 {
        if self.nodes() < self.table.capacity() as u64 / 1000 { 0 } else { self.table.fullness() }
    }

    /// Tells the helpers that the main thread is done.
    pub(crate) fn finish(&self) {
        self.finished.store(true, Relaxed);
    }

    pub(super) fn add_nodes(&self, nodes: u64) {
        self.nodes.0.fetch_add(nodes, Relaxed);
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
