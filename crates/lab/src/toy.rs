//! An abstract tree with given leaves, as on a blackboard.

use riverrook_engine::Signals;
use riverrook_rules::{Color, Move, Notation, Outcome};

use crate::position::Position;
use crate::{Algorithm, EvaluationError, MAX_TREE_NODES, MoveLabel, Search, Tree};

const MOST_BRANCHES: usize = 5;
const MOST_LEAVES: usize = 256;

/// A full tree in which White, the maximiser, moves first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ToyTree {
    branching: usize,
    depth: u32,
    leaves: Vec<i32>,
}

impl ToyTree {
    /// `leaves` are White's scores, from left to right.
    pub fn new(branching: usize, leaves: Vec<i32>) -> Result<Self, String> {
        if !(2..=MOST_BRANCHES).contains(&branching) {
            return Err(format!("branching must be from 2 to {MOST_BRANCHES}"));
        }
        let sizes = Vec::from_iter((1..=MOST_LEAVES.ilog(branching)).map(|depth| branching.pow(depth)));
        if !sizes.contains(&leaves.len()) {
            return Err(format!(
                "with branching {branching} the number of leaves is one of {sizes:?}, not {}",
                leaves.len()
            ));
        }
        Ok(Self { branching, depth: leaves.len().ilog(branching), leaves })
    }

    /// Searches down to the leaves, with the same code that searches a game.
    pub fn record(&self, algorithm: Algorithm) -> Tree {
        let root = Node { tree: self, ply: 0, index: 0 };
        Search::new(algorithm, self.depth)
            .record_from(&root, "leaves", &Signals::default(), Notation::Coordinate, MAX_TREE_NODES)
            .expect("a leaf always has its value")
    }
}

/// The node with this index among those of its ply. A move is the index of a child.
struct Node<'a> {
    tree: &'a ToyTree,
    ply: u32,
    index: usize,
}

impl Position for Node<'_> {
    fn turn(&self) -> Color {
        Color::ALL[self.ply as usize % 2]
    }

    fn moves(&self) -> Vec<Move> {
        (0..self.tree.branching as u16).map(Move::from_bits).collect()
    }

    fn after(&self, mv: Move) -> Self {
        Self { ply: self.ply + 1, index: self.index * self.tree.branching + usize::from(mv.to_bits()), ..*self }
    }

    fn ending(&self) -> Option<Outcome> {
        None
    }

    /// A node above the leaves, where some algorithms stop, is guessed to be worth the mean of those under it.
    fn evaluate(&self) -> Result<i32, EvaluationError> {
        let width = self.tree.branching.pow(self.tree.depth - self.ply);
        let sum: i64 = self.tree.leaves[self.index * width..][..width].iter().copied().map(i64::from).sum();
        Ok((sum / width as i64) as i32)
    }

    fn capture(&self, _: Move) -> Option<(i32, i32)> {
        None
    }

    fn key(&self) -> u64 {
        (self.ply as usize * MOST_LEAVES + self.index) as u64
    }

    fn label(&self, mv: Move, _: Notation) -> MoveLabel {
        MoveLabel { r#move: mv.to_bits().to_string(), text: mv.to_bits().to_string() }
    }

    fn fen(&self) -> Option<String> {
        None
    }
}
