//! The engine as its users see it: settings, and a search that runs on several threads.

use std::ops::RangeInclusive;
use std::sync::Arc;

use riverrook_rules::{Bitboard, History, Move};

use crate::search::{Knowledge, Progress, Task, Thread};
use crate::table::HashTable;
use crate::{Analysis, EngineGame, Level, Limits, Network, OutOfMemory, Score, Signals, Tablebase, ending};

pub const DEFAULT_HASH_MIB: usize = 16;
pub const HASH_MIB: RangeInclusive<usize> = 1..=1 << 20;
pub const THREADS: RangeInclusive<usize> = 1..=1024;
const LEVEL_HASH_MIB: usize = 1;

/// Plays and analyses one game. It remembers its searches until [`Self::new_game`].
///
/// With one thread and no time limit, the same calls always give the same results.
#[derive(Debug)]
pub struct Engine<G: EngineGame> {
    network: Arc<Network<G>>,
    tablebase: Option<Arc<dyn Tablebase<G>>>,
    level: Level,
    seed: u64,
    table: HashTable,
    threads: Vec<Thread<G>>,
}

/// What the hash table holds of a position.
#[derive(Clone, Copy, Debug)]
pub struct Remembered {
    pub best: Option<Move>,
    pub at_least: Option<Score>,
    pub at_most: Option<Score>,
    pub depth: i32,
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
            tablebase: None,
            level: Level::TOP,
            seed: 0,
            table: HashTable::new(DEFAULT_HASH_MIB).expect("the default hash table fits in memory"),
            threads: vec![Thread::new()],
        }
    }

    /// Replaces the hash table with an empty one. On failure the old one stays.
    ///
    /// A table beyond the default size has its memory fetched now, which would otherwise use up a first search's time.
    pub fn set_hash(&mut self, mib: usize) -> Result<(), OutOfMemory> {
        self.table = HashTable::new(mib)?;
        if mib > DEFAULT_HASH_MIB {
            self.table.touch();
        }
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

    /// Changes the tablebase, and forgets the scores that rested on the old one.
    #[doc(hidden)]
    pub fn set_tablebase(&mut self, tablebase: Option<Arc<dyn Tablebase<G>>>) {
        self.tablebase = tablebase;
        self.table.clear();
    }

    /// Below [`Level::TOP`], a search ends by itself, and uses neither more threads nor any table of endings.
    pub fn set_level(&mut self, level: Level) {
        self.level = level;
    }

    /// Chooses a level's errors, and so its games. At full strength nothing is left to chance.
    pub fn set_seed(&mut self, seed: u64) {
        self.seed = seed;
    }

    pub fn network(&self) -> &Network<G> {
        &self.network
    }

    #[doc(hidden)]
    pub fn remembered(&self, position: &G) -> Option<Remembered> {
        let entry = self.table.probe(position.key(), 0)?;
        let score = self.network.scale().score(entry.score);
        Some(Remembered {
            best: Some(entry.best).filter(|&mv| position.is_legal(mv)),
            at_least: entry.bound.is_floor().then_some(score),
            at_most: entry.bound.is_ceiling().then_some(score),
            depth: entry.depth,
        })
    }

    pub fn new_game(&mut self) {
        self.table.clear();
        self.threads.iter_mut().for_each(Thread::forget);
    }

    /// Searches the last position of `history` until a limit or a signal ends it. `progress` is called on this thread
    /// after each iteration.
    pub fn search(&mut self, history: &History<G>, limits: &Limits, signals: &Signals, progress: Progress) -> Analysis {
        if self.level < Level::TOP {
            // One thread and a table of its own keep a level the same under any settings, and its errors out of later
            // searches.
            let (limits, handicap) = self.level.restrain(history, &self.network, limits, self.seed);
            let table = HashTable::new(LEVEL_HASH_MIB).expect("a small hash table fits in memory");
            let task = Task::new(history, &limits, signals, &table, &self.network, Knowledge::Less(handicap));
            return run(&mut self.threads[..1], &task, progress);
        }

        let position = history.position();
        let (tablebase, moves) = (self.tablebase.as_deref(), limits.moves_in(position));
        let covering = tablebase.filter(|tablebase| position.occupied().count() <= tablebase.most_pieces());
        let ranked = covering.and_then(|tablebase| tablebase.rank_moves(history, &moves));
        let knowledge = match ranked.or_else(|| ending::rank_drawing_moves(position, &moves)) {
            Some(ranked) => Knowledge::Solved(ranked),
            None => tablebase.map_or(Knowledge::Plain, Knowledge::Endings),
        };
        self.table.begin_search();
        run(&mut self.threads, &Task::new(history, limits, signals, &self.table, &self.network, knowledge), progress)
    }
}

/// Extra threads search the same position (Lazy SMP). They help only by what they leave in the hash table, which sends
/// each of them down different lines.
fn run<G: EngineGame>(threads: &mut [Thread<G>], task: &Task<G>, progress: Progress) -> Analysis {
    let (main, helpers) = threads.split_first_mut().expect("there is always one thread");
    let mut best = std::thread::scope(|scope| {
        // A thread that the system refuses is done without.
        let helpers: Vec<_> = helpers
            .iter_mut()
            .filter_map(|thread| std::thread::Builder::new().spawn_scoped(scope, || G::run(thread, task, None)).ok())
            .collect();
        let own = G::run(main, task, Some(progress));
        task.finish();
        let others = helpers.into_iter().map(|helper| helper.join().expect("a search thread does not panic"));
        others.fold(own, |best, other| if outranks(&other, &best, task.limits) { other } else { best })
    });
    task.count_into(&mut best);
    best
}

/// Whether a helper has seen further than the best thread so far, and likes its move no less.
fn outranks(other: &Analysis, best: &Analysis, limits: &Limits) -> bool {
    let (theirs, ours) = (other.lines[0].value, best.lines[0].value);
    let overlooks_mate = ours.is_mate() && !theirs.is_mate();
    limits.lines <= 1 && limits.depth.is_none() && other.depth > best.depth && theirs >= ours && !overlooks_mate
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Bound, Line, Value, Wdl};

    fn analysis(depth: u32, value: Value) -> Analysis {
        let (score, wdl) = (Score::Cp(0), Wdl { win: 0, draw: 1000, loss: 0 });
        let line = Line { score, value, bound: Bound::Exact, wdl, pv: Vec::new() };
        Analysis { depth, lines: vec![line], ..Analysis::default() }
    }

    #[test]
    fn a_deeper_helper_is_believed_unless_it_overlooks_a_mate() {
        let prefers_helper = |theirs, ours| outranks(&analysis(11, theirs), &analysis(10, ours), &Limits::default());
        assert!(prefers_helper(Value(-800), Value(-900)));
        assert!(prefers_helper(-Value::mate_at(12), -Value::mate_at(8)));
        assert!(!prefers_helper(Value(-800), -Value::mate_at(8)));
        assert!(!prefers_helper(Value(800), Value::mate_at(9)));
    }
}
