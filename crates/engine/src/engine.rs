//! The engine as its users see it: settings, and a search that runs on several threads.

use std::ops::RangeInclusive;
use std::sync::Arc;

use riverrook_rules::History;

use crate::network::Kernel;
use crate::search::{Progress, Task, Thread};
use crate::table::Table;
use crate::{Analysis, EngineGame, Limits, Network, OutOfMemory, Signals};

pub const DEFAULT_HASH_MIB: usize = 16;
pub const HASH_MIB: RangeInclusive<usize> = 1..=1 << 20;
pub const THREADS: RangeInclusive<usize> = 1..=1024;

/// Plays and analyses one game. It remembers its searches until [`Self::new_game`].
///
/// With one thread and no time limit, the same calls always give the same results.
#[derive(Debug)]
pub struct Engine<G: EngineGame> {
    network: Arc<Network<G>>,
    kernel: Kernel,
    table: Table,
    threads: Vec<Thread<G>>,
}

impl<G: EngineGame> Default for Engine<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: EngineGame> Engine<G> {
    pub fn new() -> Self {
        Self {
            network: G::built_in_network(),
            kernel: Kernel::best(),
            table: Table::new(DEFAULT_HASH_MIB).expect("the default hash table fits in memory"),
            threads: vec![Thread::new()],
        }
    }

    /// Replaces the hash table with an empty one. On failure the old one stays.
    pub fn set_hash(&mut self, mib: usize) -> Result<(), OutOfMemory> {
        self.table = Table::new(mib)?;
        Ok(())
    }

    /// Sets the number of threads, kept within [`THREADS`].
    pub fn set_threads(&mut self, count: usize) {
        self.threads.resize_with(count.clamp(*THREADS.start(), *THREADS.end()), Thread::new);
    }

    /// Changes the network, and forgets what was searched with the old one.
    pub fn set_network(&mut self, network: Arc<Network<G>>) {
        self.network = network;
        self.new_game();
    }

    pub fn network(&self) -> &Network<G> {
        &self.network
    }

    pub fn new_game(&mut self) {
        self.table.clear();
        self.threads.iter_mut().for_each(Thread::forget);
    }

    /// Searches the last position of `history` until a limit or a signal ends it. `progress` is called on this thread
    /// after each iteration.
    ///
    /// Extra threads search the same position (Lazy SMP). They help only by what they leave in the hash table, which
    /// sends each of them down different lines.
    pub fn search(&mut self, history: &History<G>, limits: &Limits, signals: &Signals, progress: Progress) -> Analysis {
        self.table.begin_search();
        let task = &Task::new(history, limits, signals, &self.table, &self.network, self.kernel);
        let (main, helpers) = self.threads.split_first_mut().expect("there is always one thread");
        let best = std::thread::scope(|scope| {
            // A thread that the system refuses is done without.
            let helpers: Vec<_> = helpers
                .iter_mut()
                .filter_map(|thread| {
                    std::thread::Builder::new().spawn_scoped(scope, || G::run(thread, task, None)).ok()
                })
                .collect();
            let own = G::run(main, task, Some(progress));
            task.finish();
            let others = helpers.into_iter().map(|helper| helper.join().expect("a search thread does not panic"));
            others.fold(own, |best, other| if outranks(&other, &best, limits) { other } else { best })
        });
        Analysis { nodes: task.nodes(), elapsed: task.elapsed(), hashfull: task.fullness(), ..best }
    }
}

/// Whether a helper has seen further than the best thread so far, and likes its move no less.
fn outranks(other: &Analysis, best: &Analysis, limits: &Limits) -> bool {
    let (theirs, ours) = (other.lines[0].value, best.lines[0].value);
    limits.lines <= 1 && limits.depth.is_none() && other.depth > best.depth && theirs >= ours
}
