//! The transposition table: one slot for each remainder of a position's key, where the newest entry stays.

use riverrook_rules::Move;

use crate::value::{Line, Value, Window};

/// 16 MiB of entries, however large the tree.
const MOST_SLOTS_LOG2: i32 = 20;

#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    key: u64,
    /// A mate is counted from this position, which may be met again at another distance from the root.
    value: Value,
    best: Move,
    /// 0 in an empty slot.
    depth: u8,
    kind: Kind,
}

/// A value outside its search's window is only a bound on the true one.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Kind {
    #[default]
    Exact,
    AtLeast,
    AtMost,
}

impl Entry {
    /// The value, if it settles a search of this depth and window. An engine would take a deeper entry too, but the
    /// score would then no longer be minimax's.
    #[inline]
    pub fn answer(self, depth: i32, window: Window, ply: i32) -> Option<Value> {
        let value = self.value.delayed(ply);
        let settles = match self.kind {
            Kind::Exact => true,
            Kind::AtLeast => value >= window.beta,
            Kind::AtMost => value <= window.alpha,
        };
        (i32::from(self.depth) == depth && settles).then_some(value)
    }

    /// Where no move reached alpha, none is known to be best.
    #[inline]
    pub fn best_move(self) -> Option<Move> {
        (self.kind != Kind::AtMost).then_some(self.best)
    }
}

#[derive(Default)]
pub(super) struct Table(Vec<Entry>);

impl Table {
    /// Makes room for a search of this depth, so that a shallow one does not spend its time clearing memory.
    pub fn grow_for(&mut self, depth: i32) {
        let slots = 1 << (4 + 3 * depth).min(MOST_SLOTS_LOG2);
        if slots > self.0.len() {
            let old = std::mem::replace(&mut self.0, vec![Entry::default(); slots]);
            old.into_iter().filter(|entry| entry.depth > 0).for_each(|entry| self.insert(entry));
        }
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<Entry> {
        Some(self.0[self.slot(key)]).filter(|entry| entry.key == key && entry.depth > 0)
    }

    /// Stores the `best` line of a search that was given `window`.
    #[inline]
    pub fn put(&mut self, key: u64, depth: i32, window: Window, ply: i32, best: &Line) {
        let kind = match best.value {
            value if value >= window.beta => Kind::AtLeast,
            value if value <= window.alpha => Kind::AtMost,
            _ => Kind::Exact,
        };
        let (value, best) = (best.value.delayed(-ply), best.first_move().unwrap_or_default());
        self.insert(Entry { key, value, best, depth: depth as u8, kind });
    }

    #[inline]
    fn insert(&mut self, entry: Entry) {
        let slot = self.slot(entry.key);
        self.0[slot] = entry;
    }

    #[inline]
    fn slot(&self, key: u64) -> usize {
        key as usize & (self.0.len() - 1)
    }
}
