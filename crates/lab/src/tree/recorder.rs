//! Keeps what a search does, in bounded memory.

use riverrook_rules::Move;

use crate::Counts;
use crate::value::{Value, Window};

/// Something that an algorithm did in a node, other than trying a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Note {
    /// It took the node's value from the transposition table.
    FromTable,
    /// It began with this evaluation, as the value of making no capture.
    StandPat(Value),
}

/// One visit to a node.
#[derive(Debug)]
pub(super) struct Visit {
    pub mv: Move,
    /// The plies left.
    pub depth: i32,
    /// As it was handed down.
    pub window: Window,
    /// `None` if the search was stopped inside this node.
    pub value: Option<Value>,
    pub note: Option<Note>,
    /// After a cut-off, the moves that were not tried.
    pub skipped: Option<Vec<Move>>,
    /// The whole search's while the visit lasts, and afterwards those of its subtree.
    pub counts: Counts,
    pub children: Vec<Visit>,
}

/// When the tree outgrows its limit, the deepest ply is dropped. What remains is the top of the whole search, which
/// says more than all the plies of its first corner would.
#[derive(Debug)]
pub(crate) struct Recorder {
    pub(super) max_nodes: usize,
    pub(super) roots: Vec<Visit>,
    /// The deepest ply that is kept, once one has been dropped.
    pub(super) last_ply: Option<usize>,
    /// The visits in progress that are kept, from the root down.
    path: Vec<Visit>,
    /// The number of visits in progress, kept or not.
    open: usize,
    root_depth: i32,
    /// The number of kept visits at each ply.
    widths: Vec<usize>,
}

impl Recorder {
    pub fn new(max_nodes: usize) -> Self {
        let (roots, path, widths) = Default::default();
        Self { max_nodes, roots, last_ply: None, path, open: 0, root_depth: 0, widths }
    }

    /// The next root is searched to `depth`.
    pub fn begin(&mut self, depth: i32) {
        self.root_depth = depth;
    }

    pub fn enter(&mut self, mv: Move, window: Window, counts: Counts) {
        let ply = self.open;
        self.open += 1;
        if self.last_ply.is_some_and(|last| ply > last) {
            return;
        }
        let depth = self.root_depth - ply as i32;
        self.path.push(Visit { mv, depth, window, value: None, note: None, skipped: None, counts, children: vec![] });
        self.widths.resize(self.widths.len().max(ply + 1), 0);
        self.widths[ply] += 1;
        while self.widths.len() > 1 && self.widths.iter().sum::<usize>() > self.max_nodes {
            self.drop_deepest_ply();
        }
    }

    pub fn note(&mut self, note: Note) {
        if let Some(visit) = self.current() {
            visit.note = Some(note);
        }
    }

    /// The node has these `moves`, and will try no more of them.
    pub fn cut_off(&mut self, moves: &[Move]) {
        if let Some(visit) = self.current() {
            visit.skipped = Some(moves[visit.children.len()..].to_vec());
        }
    }

    pub fn leave(&mut self, value: Option<Value>, now: Counts) {
        let is_kept = self.current().is_some();
        self.open -= 1;
        let Some(visit) = self.path.pop_if(|_| is_kept) else { return };
        let Counts { nodes, leaves, cutoffs } = visit.counts;
        let counts = Counts { nodes: now.nodes - nodes, leaves: now.leaves - leaves, cutoffs: now.cutoffs - cutoffs };
        let siblings = self.path.last_mut().map_or(&mut self.roots, |parent| &mut parent.children);
        siblings.push(Visit { value, counts, ..visit });
    }

    /// Ends the visits that a stopped search has left open.
    pub fn abandon(&mut self, now: Counts) {
        while self.open > 0 {
            self.leave(None, now);
        }
    }

    fn current(&mut self) -> Option<&mut Visit> {
        self.path.get_mut(self.open - 1)
    }

    fn drop_deepest_ply(&mut self) {
        self.widths.pop();
        let last = self.widths.len() - 1;
        self.last_ply = Some(last);
        self.path.truncate(last + 1);
        self.roots.iter_mut().for_each(|root| root.keep_plies(last));
        self.path.iter_mut().enumerate().for_each(|(ply, visit)| visit.keep_plies(last - ply));
    }
}

impl Visit {
    fn keep_plies(&mut self, plies: usize) {
        match plies.checked_sub(1) {
            None => self.children = Vec::new(),
            Some(below) => self.children.iter_mut().for_each(|child| child.keep_plies(below)),
        }
    }
}
