//! Proof-number search for a mate (Allis, 1994): always look at the position that would bring the whole question
//! nearest to being settled.
//!
//! It knows nothing of material, only how few moves the defender has left. So it follows the sacrifices and waiting
//! moves that alpha-beta prunes long before they pay.

use std::collections::HashMap;
use std::ops::Range;

use riverrook_knowledge::MAX_PLY;
use riverrook_rules::{Color, Game, History, Move, MoveKind};

use crate::Value;

/// Bounds the memory, to 10 MB.
const MOST_NODES: usize = 1 << 19;
const NEVER: u32 = u32::MAX;
/// A move of the defender's king is harder to answer, and counts as this many others.
const FLIGHT_WEIGHT: u32 = 3;
/// The attacker's other moves are looked at once every check is harder to prove than this many positions.
const OTHER_MOVES: u32 = 16;

/// The attacker's moves in a proven mate, by the keys of their positions.
pub(super) type MatingMoves = HashMap<u64, Move>;

pub(super) struct Mate {
    /// For the side to move.
    pub value: Value,
    /// Against the longest defence.
    pub line: Vec<Move>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Attack {
    /// In most positions the checks soon run out, and the search then costs nothing more.
    Checks,
    AnyMove,
}

/// The least work that is left to show that the side to move wins, and that it loses. For the attacker anything short
/// of mate is a loss.
#[derive(Clone, Copy)]
struct Numbers {
    to_win: u32,
    to_lose: u32,
}

impl Numbers {
    const WON: Self = Self { to_win: 0, to_lose: NEVER };
    const LOST: Self = Self { to_win: NEVER, to_lose: 0 };
}

/// The work that an unseen position stands for. It grows with the ply, so that short mates are tried first.
fn work(ply: usize) -> u32 {
    10 + ply as u32
}

#[derive(Clone)]
struct Node {
    /// The null move comes last among its siblings, and stands for all the moves that give no check.
    mv: Move,
    numbers: Numbers,
    /// Empty until the node is expanded.
    children: Range<u32>,
}

impl Node {
    fn leaf(mv: Move, numbers: Numbers) -> Self {
        Self { mv, numbers, children: 0..0 }
    }
}

pub(super) struct ProofSearch<G> {
    attacker: Color,
    attack: Attack,
    /// The first is the root.
    nodes: Vec<Node>,
    /// The game's positions that could still be repeated, and after them the line being looked at.
    line: Vec<G>,
    root_place: usize,
    visited: u64,
}

impl<G: Game> ProofSearch<G> {
    pub fn new(history: &History<G>, attacker: Color, attack: Attack) -> Self {
        let root = Node::leaf(Move::NULL, Numbers { to_win: 1, to_lose: 1 });
        let root_place = history.reversible_plies();
        let line = history.positions()[history.moves().len() - root_place..].into();
        Self { attacker, attack, nodes: vec![root], line, root_place, visited: 0 }
    }

    /// The positions that have been looked at.
    pub fn visited(&self) -> u64 {
        self.visited
    }

    pub fn is_over(&self) -> bool {
        let Numbers { to_win, to_lose } = self.nodes[0].numbers;
        to_win == 0 || to_lose == 0 || self.nodes.len() >= MOST_NODES
    }

    /// Expands one position. If `known` has a move for it, that is the only one tried.
    pub fn step(&mut self, known: &MatingMoves) {
        self.descend(0, known);
    }

    /// The mate, once it is proven. There may be a shorter one.
    pub fn mate(&self) -> Option<(Mate, MatingMoves)> {
        let (Numbers { to_win, to_lose }, attacks) = (self.nodes[0].numbers, self.position().turn() == self.attacker);
        (if attacks { to_win } else { to_lose } == 0).then(|| {
            let mut moves = MatingMoves::new();
            let mut line = self.proof(0, self.position(), &mut moves);
            line.reverse();
            let value = Value::mate_at(line.len());
            (Mate { value: if attacks { value } else { -value }, line }, moves)
        })
    }

    fn position(&self) -> &G {
        &self.line[self.line.len() - 1]
    }

    fn ply(&self) -> usize {
        self.line.len() - 1 - self.root_place
    }

    fn children(&self, node: usize) -> Range<usize> {
        let Range { start, end } = self.nodes[node].children;
        start as usize..end as usize
    }

    fn descend(&mut self, node: usize, known: &MatingMoves) {
        if let Some(child) = self.children(node).min_by_key(|&child| self.nodes[child].numbers.to_lose)
            && !self.nodes[child].mv.is_null()
        {
            self.line.push(self.position().after(self.nodes[child].mv));
            self.descend(child, known);
            self.line.pop();
        } else {
            let first = self.nodes.len() as u32;
            self.expand(node, known);
            self.nodes[node].children = first..self.nodes.len() as u32;
        }
        self.nodes[node].numbers = self.nodes[self.children(node)].iter().fold(Numbers::LOST, |own, child| Numbers {
            to_win: own.to_win.min(child.numbers.to_lose),
            to_lose: own.to_lose.saturating_add(child.numbers.to_win),
        });
    }

    /// Appends all the children that a node has from now on.
    fn expand(&mut self, node: usize, known: &MatingMoves) {
        let (position, ply, children) = (self.position().clone(), self.ply(), self.children(node));
        if position.turn() != self.attacker {
            let numbers = Numbers { to_win: work(ply), to_lose: 1 };
            return position.for_each_move(MoveKind::All, |mv| self.nodes.push(Node::leaf(mv, numbers)));
        }
        if !children.is_empty() {
            self.nodes.extend_from_within(children.start..children.end - 1);
            return self.add_attacks(|mv| !position.gives_check(mv));
        }
        self.visited += 1;
        if ply > 0 && is_in_vain(&position, &self.line[..self.line.len() - 1], ply) {
            return;
        }
        if let Some(&known) = known.get(&position.key()) {
            return self.add_attacks(|mv| mv == known);
        }
        self.add_attacks(|mv| position.gives_check(mv));
        if self.attack == Attack::AnyMove {
            self.nodes.push(Node::leaf(Move::NULL, Numbers { to_win: 1, to_lose: OTHER_MOVES * work(ply) }));
        }
    }

    fn add_attacks(&mut self, is_wanted: impl Fn(Move) -> bool) {
        let (position, ply) = (self.position().clone(), self.ply() + 1);
        let mut mates = false;
        position.for_each_move(MoveKind::All, |mv| {
            if !mates && is_wanted(mv) {
                let next = position.after(mv);
                let numbers = if is_in_vain(&next, &self.line, ply) { Numbers::WON } else { defence(&next, ply) };
                self.nodes.push(Node::leaf(mv, numbers));
                self.visited += 1;
                mates = numbers.to_lose == 0;
            }
        });
    }

    /// The moves from a node that is proven, the last first.
    fn proof(&self, node: usize, position: &G, moves: &mut MatingMoves) -> Vec<Move> {
        let is_attacker = position.turn() == self.attacker;
        let proven = self.children(node).filter(|&child| !is_attacker || self.nodes[child].numbers.to_lose == 0);
        let lines = proven.map(|child| {
            let mv = self.nodes[child].mv;
            [self.proof(child, &position.after(mv), moves), vec![mv]].concat()
        });
        let line =
            if is_attacker { lines.min_by_key(Vec::len) } else { lines.max_by_key(Vec::len) }.unwrap_or_default();
        if let Some(&mv) = line.last().filter(|_| is_attacker) {
            // A position keeps its first move, which leads only to positions that were added before it.
            moves.entry(position.key()).or_insert(mv);
        }
        line
    }
}

/// Whether the attack has gone on too long, or come back to one of the `earlier` positions.
fn is_in_vain<G: Game>(position: &G, earlier: &[G], ply: usize) -> bool {
    let mut repeatable = earlier.iter().rev().take(position.quiet_plies().into());
    ply >= MAX_PLY || position.quiet_plies() >= G::MOVE_LIMIT || repeatable.any(|it| it.key() == position.key())
}

/// The fewer moves the defender has, the more an attack promises.
fn defence<G: Game>(position: &G, ply: usize) -> Numbers {
    let (king, mut answers) = (position.king(position.turn()), 0);
    position.for_each_move(MoveKind::All, |mv| answers += if mv.from() == king { FLIGHT_WEIGHT } else { 1 });
    if answers > 0 {
        Numbers { to_win: 1, to_lose: answers * work(ply) }
    } else if position.outcome_without_moves().is_some_and(|outcome| outcome.winner.is_some()) {
        Numbers::LOST
    } else {
        Numbers::WON
    }
}
