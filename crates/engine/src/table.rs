//! The hash table, which remembers searched positions and is all that the threads share.
//!
//! It takes no locks. Two threads can leave one's key beside the other's data, and two positions can share a key, so
//! whoever reads an entry checks that its move is legal. A wrong score is rare enough to do no harm.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bytemuck::Zeroable;
use riverrook_rules::Move;

use crate::Value;
use crate::memory::{Pages, prefetch};

/// What a score says about the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// Nothing: the entry holds only an evaluation or a move.
    None,
    /// The true score is at least this.
    Lower,
    /// The true score is at most this.
    Upper,
    Exact,
}

impl Bound {
    /// The bound of a score that a search with this window returned.
    pub(crate) fn of(score: Value, alpha: Value, beta: Value) -> Self {
        match score {
            _ if score >= beta => Self::Lower,
            _ if score > alpha => Self::Exact,
            _ => Self::Upper,
        }
    }

    pub(crate) fn is_floor(self) -> bool {
        matches!(self, Self::Lower | Self::Exact)
    }

    pub(crate) fn is_ceiling(self) -> bool {
        matches!(self, Self::Upper | Self::Exact)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    /// [`Move::NULL`] if no move was best.
    pub best: Move,
    pub score: Value,
    pub bound: Bound,
    /// The network's output, before correction. Meaningless in check.
    pub evaluation: Value,
    pub depth: i32,
    /// Whether the position has been on a principal variation.
    pub was_pv: bool,
}

impl Entry {
    /// Whether the entry shows which side of `threshold` the true score is on.
    pub fn settles(&self, threshold: Value) -> bool {
        if self.score >= threshold { self.bound.is_floor() } else { self.bound.is_ceiling() }
    }

    /// Whether the side to move is sure to mate, beginning with the best move.
    #[inline]
    pub fn mates(&self) -> bool {
        self.score.is_win() && self.score.is_mate() && self.bound.is_floor()
    }

    /// The depth is stored one higher, so that no entry is all zeros like an empty slot.
    #[inline]
    fn pack(self, age: u8) -> u64 {
        let flags = self.bound as u8 | u8::from(self.was_pv) << 2 | age << 3;
        u64::from(self.best.to_bits())
            | u64::from(self.score.0 as u16) << 16
            | u64::from(self.evaluation.0 as u16) << 32
            | u64::from(self.depth as u8 + 1) << 48
            | u64::from(flags) << 56
    }

    #[inline]
    fn unpack(bits: u64) -> Self {
        Self {
            best: Move::from_bits(bits as u16),
            score: Value(((bits >> 16) as i16).into()),
            evaluation: Value(((bits >> 32) as i16).into()),
            depth: i32::from((bits >> 48) as u8) - 1,
            bound: [Bound::None, Bound::Lower, Bound::Upper, Bound::Exact][(bits >> 56) as usize & 3],
            was_pv: bits >> 58 & 1 == 1,
        }
    }
}

const SLOTS: usize = 3;
const TAG_BITS: usize = 21;
const TAG_MASK: u64 = (1 << TAG_BITS) - 1;
const AGES: u8 = 32;

/// Three entries and the low bits of their keys, in half a cache line.
#[derive(Debug, Zeroable)]
#[repr(C, align(32))]
struct Cluster {
    tags: AtomicU64,
    entries: [AtomicU64; SLOTS],
}

#[inline]
fn slot_of(tags: u64, key: u64) -> Option<usize> {
    (0..SLOTS).find(|slot| (tags >> (slot * TAG_BITS) ^ key) & TAG_MASK == 0)
}

#[derive(Debug, thiserror::Error)]
#[error("cannot get {0} MiB of memory for the hash table")]
pub struct OutOfMemory(usize);

#[derive(Debug)]
pub(crate) struct HashTable {
    clusters: Pages<Cluster>,
    age: u8,
    used: bool,
}

impl HashTable {
    pub fn new(mib: usize) -> Result<Self, OutOfMemory> {
        let count = mib.max(1).saturating_mul((1 << 20) / size_of::<Cluster>());
        Ok(Self { clusters: Pages::try_zeroed(count).map_err(|_| OutOfMemory(mib))?, age: 0, used: false })
    }

    /// The key's high bits choose the cluster, which leaves its low bits independent for the tag.
    #[inline]
    fn cluster(&self, key: u64) -> &Cluster {
        &self.clusters[((u128::from(key) * self.clusters.len() as u128) >> 64) as usize]
    }

    pub fn clear(&mut self) {
        if std::mem::take(&mut self.used) {
            self.clusters.clear();
        }
        self.age = 0;
    }

    /// Writes to every page, so that the system has to provide it.
    pub fn touch(&mut self) {
        self.clusters.clear();
    }

    /// Makes the entries of earlier searches the first to be replaced.
    pub fn begin_search(&mut self) {
        self.age = (self.age + 1) % AGES;
        self.used = true;
    }

    /// Starts to fetch a position's cluster, so that it is in the cache by the time it is probed.
    #[inline]
    pub fn prefetch(&self, key: u64) {
        prefetch(self.cluster(key));
    }

    /// The entry of a position that is `ply` plies below the root.
    #[inline]
    pub fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        let cluster = self.cluster(key);
        let bits = cluster.entries[slot_of(cluster.tags.load(Relaxed), key)?].load(Relaxed);
        let entry = Entry::unpack(bits);
        (bits != 0).then_some(Entry { score: entry.score.seen_from_above(ply as i32), ..entry })
    }

    #[inline]
    pub fn store(&self, key: u64, ply: usize, mut entry: Entry) {
        if entry.score.is_ruling() {
            // The same position reached by another path may be no repetition at all.
            entry.bound = Bound::None;
        }
        entry.score = entry.score.seen_from_above(-(ply as i32));

        let cluster = self.cluster(key);
        let tags = cluster.tags.load(Relaxed);
        if let Some(slot) = slot_of(tags, key) {
            let bits = cluster.entries[slot].load(Relaxed);
            let old = Entry::unpack(bits);
            if entry.best.is_null() {
                entry.best = old.best;
            }
            let much_shallower = entry.depth + 4 + 2 * i32::from(entry.was_pv) <= old.depth;
            let overlooks_mate =
                old.mates() && entry.depth <= old.depth && !(entry.mates() && entry.score >= old.score);
            if overlooks_mate {
                entry = old;
            } else if much_shallower && entry.bound != Bound::Exact && self.staleness(bits) == 0 {
                entry = Entry { best: entry.best, ..old };
            }
            cluster.entries[slot].store(entry.pack(self.age), Relaxed);
        } else {
            let worth = |slot: &usize| {
                let bits = cluster.entries[*slot].load(Relaxed);
                Entry::unpack(bits).depth - 4 * self.staleness(bits)
            };
            let slot = (0..SLOTS).min_by_key(worth).unwrap_or(0);
            let shift = slot * TAG_BITS;
            cluster.entries[slot].store(entry.pack(self.age), Relaxed);
            cluster.tags.store(tags & !(TAG_MASK << shift) | (key & TAG_MASK) << shift, Relaxed);
        }
    }

    /// How many searches ago a slot was written. An empty one is staler than any.
    #[inline]
    fn staleness(&self, bits: u64) -> i32 {
        if bits == 0 { AGES.into() } else { (self.age.wrapping_sub((bits >> 59) as u8) % AGES).into() }
    }

    /// The number of entries that fit.
    pub fn capacity(&self) -> usize {
        self.clusters.len() * SLOTS
    }

    /// The share of slots that the present search has written, per mille, from a sample.
    pub fn fullness(&self) -> u32 {
        let sample = self.clusters.iter().flat_map(|cluster| &cluster.entries).take(1000);
        sample.filter(|entry| self.staleness(entry.load(Relaxed)) == 0).count() as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(score: Value) -> Entry {
        let best = Move::from_bits(0xc123);
        Entry { best, score, bound: Bound::Lower, evaluation: Value(-321), depth: 9, was_pv: true }
    }

    #[test]
    fn a_mate_keeps_its_distance_from_the_position() {
        let table = HashTable::new(1).unwrap();
        table.store(77, 4, entry(-Value::mate_at(10)));
        assert_eq!(table.probe(77, 2), Some(entry(-Value::mate_at(8))));
        assert_eq!(table.probe(78, 2), None);
    }

    #[test]
    fn a_ruling_is_not_remembered_as_the_value_of_the_position() {
        let table = HashTable::new(1).unwrap();
        table.store(77, 4, entry(Value::ruling_at(10)));
        assert_eq!(table.probe(77, 4).unwrap().bound, Bound::None);
    }
}
