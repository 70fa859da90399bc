//! A second search, for a mate in which every move gives check.
//!
//! Such an attack may give up piece after piece for twenty plies, and alpha-beta prunes it long before it pays. But its
//! tree is narrow, which suits proof-number search (Allis, 1994): always look at the position that would bring the
//! whole question nearest to being settled. In most positions the checks soon run out, and it then costs nothing more.

use std::ops::Range;

use riverrook_knowledge::MAX_PLY;
use riverrook_rules::{Game, History, Move, MoveKind};

use crate::Value;

/// Bounds the memory, to 10 MB.
const MOST_NODES: usize = 1 << 19;
const NEVER: u32 = u32::MAX;

/// How many positions, at the least, must still be settled for the side to move to win, and to lose. For the attacker
/// anything short of mate is a loss.
#[derive(Clone, Copy)]
struct Numbers {
    to_win: u32,
    to_lose: u32,
}

impl Numbers {
    const WON: Self = Self { to_win: 0, to_lose: NEVER };
    const LOST: Self = Self { to_win: NEVER, to_lose: 0 };
}

struct Node {
    mv: Move,
    numbers: Numbers,
    /// Empty until the node is expanded.
    children: Range<u32>,
}

/// The attacker moves at the root, which is the first node.
pub(super) struct CheckSearch<G> {
    nodes: Vec<Node>,
    /// The game's positions that could still be repeated, and after them the line being looked at.
    line: Vec<G>,
    root_ply: usize,
}

impl<G: Game> CheckSearch<G> {
    pub fn new(history: &History<G>) -> Self {
        let root = Node { mv: Move::NULL, numbers: Numbers { to_win: 1, to_lose: 1 }, children: 0..0 };
        let root_ply = history.reversible_plies();
        Self { nodes: vec![root], line: history.positions()[history.moves().len() - root_ply..].into(), root_ply }
    }

    /// The positions that have been looked at.
    pub fn size(&self) -> u64 {
        self.nodes.len() as u64
    }

    pub fn is_over(&self) -> bool {
        let Numbers { to_win, to_lose } = self.nodes[0].numbers;
        to_win == 0 || to_lose == 0 || self.nodes.len() >= MOST_NODES
    }

    /// Expands one position.
    pub fn step(&mut self) {
        self.descend(0);
    }

    /// The mate, if there is one, against the longest defence. There may be a shorter one.
    pub fn mate(&self) -> Option<(Value, Vec<Move>)> {
        (self.nodes[0].numbers.to_win == 0).then(|| self.proof(0)).map(|mut line| {
            line.reverse();
            (Value::mate_at(line.len()), line)
        })
    }

    fn children(&self, node: usize) -> impl Iterator<Item = usize> + use<G> {
        self.nodes[node].children.clone().map(|child| child as usize)
    }

    fn descend(&mut self, node: usize) {
        match self.children(node).min_by_key(|&child| self.nodes[child].numbers.to_lose) {
            Some(child) => {
                self.line.push(self.line[self.line.len() - 1].after(self.nodes[child].mv));
                self.descend(child);
                self.line.pop();
            }
            None => self.expand(node),
        }
        let children = self.children(node).map(|child| self.nodes[child].numbers);
        self.nodes[node].numbers = children.fold(Numbers::LOST, |own, child| Numbers {
            to_win: own.to_win.min(child.to_lose),
            to_lose: own.to_lose.saturating_add(child.to_win),
        });
    }

    fn expand(&mut self, node: usize) {
        let (first, ply) = (self.nodes.len() as u32, self.line.len() - 1 - self.root_ply);
        let (position, is_attacker) = (&self.line[self.line.len() - 1], ply.is_multiple_of(2));
        position.for_each_move(MoveKind::All, |mv| {
            if is_attacker && !position.gives_check(mv) {
                return;
            }
            let next = position.after(mv);
            let mut earlier = self.line.iter().rev().take(next.quiet_plies().into());
            let is_in_vain =
                ply + 1 >= MAX_PLY || next.quiet_plies() >= G::MOVE_LIMIT || earlier.any(|it| it.key() == next.key());
            let numbers = match (is_attacker, is_in_vain) {
                (true, true) => Numbers::WON,
                (false, true) => Numbers::LOST,
                (false, false) => Numbers { to_win: 1, to_lose: 1 },
                // The fewer the answers to a check, the more it promises.
                (true, false) => match next.count_moves() as u32 {
                    0 => Numbers::LOST,
                    answers => Numbers { to_win: 1, to_lose: answers },
                },
            };
            self.nodes.push(Node { mv, numbers, children: 0..0 });
        });
        self.nodes[node].children = first..self.nodes.len() as u32;
    }

    /// The moves from a node that is proven, the last first.
    fn proof(&self, node: usize) -> Vec<Move> {
        let is_attacker = self.nodes[node].numbers.to_win == 0;
        let proven = self.children(node).filter(|&child| !is_attacker || self.nodes[child].numbers.to_lose == 0);
        let lines = proven.map(|child| [self.proof(child), vec![self.nodes[child].mv]].concat());
        if is_attacker { lines.min_by_key(Vec::len) } else { lines.max_by_key(Vec::len) }.unwrap_or_default()
    }
}
