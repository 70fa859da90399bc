//! Retrograde analysis: from the positions that are decided at once, back to all that can be forced into them.
//!
//! A position is won if a move leads to a lost one, and lost if all moves lead to won ones. What is left is drawn. The
//! moves are turned round by listing them all first, so no game needs rules for taking a move back.

use riverrook_rules::{MoveKind, Role};

use super::layout::Layout;
use super::{Material, Tables};
use crate::{EngineGame, Proven};

/// Marks a move after which the opponent has at least a draw by taking en passant, which no position's number shows.
const CANNOT_WIN: u32 = 1 << 31;

#[derive(Clone, Copy)]
struct Node {
    result: Option<Proven>,
    /// The best of the captures and promotions.
    exit: Proven,
    /// The other moves that are not yet known to lose.
    hopes: u8,
}

/// What a number that is no position gets. Its result may be stored as anything.
const ILLEGAL: Node = Node { result: Some(Proven::Win), exit: Proven::Win, hopes: 0 };

impl<G: EngineGame> Tables<G> {
    /// Adds the table of a material, and those of all that it can turn into.
    pub fn solve(&mut self, material: Material) {
        let (material, _) = material.tabled();
        if self.has(material) {
            return;
        }
        let layout = Layout::new::<G>(material);
        let (mut nodes, mut successors) = (Vec::with_capacity(layout.len()), Vec::new());
        for index in 0..layout.len() {
            nodes.push(
                layout.position(index).map_or(ILLEGAL, |position| self.expand(&position, &layout, &mut successors)),
            );
        }
        let predecessors = Predecessors::new(&nodes, successors);
        work_back(&mut nodes, &predecessors, G::MOVE_LIMIT);

        let stored = nodes.iter().scan(Proven::Draw, |previous, node| {
            let result = node.result.unwrap_or(Proven::Draw);
            *previous = if node.exit == result { result.min(*previous) } else { result };
            Some(*previous)
        });
        self.insert(material, layout, &Vec::from_iter(stored));
    }

    /// Looks at a position's moves, and lists where the quiet ones lead.
    fn expand(&mut self, position: &G, layout: &Layout, successors: &mut Vec<u32>) -> Node {
        let (exit, first) = (self.solved_exit(position), successors.len());
        if exit == Proven::Win {
            return Node { result: Some(exit), exit, hopes: 0 };
        }
        position.for_each_move(MoveKind::Quiet, |mv| {
            let next = position.after(mv);
            let index = layout.index(&next, riverrook_rules::Color::White) as u32;
            match if position.mover(mv).role() == Role::Pawn { self.solved_exit(&next) } else { Proven::Loss } {
                Proven::Loss => successors.push(index),
                Proven::Draw => successors.push(index | CANNOT_WIN),
                Proven::Win => {}
            }
        });
        let hopes = (successors.len() - first) as u8;
        let is_stalemate = || position.outcome_without_moves().is_some_and(|outcome| outcome.winner.is_none());
        let result = (hopes == 0).then(|| if is_stalemate() { Proven::Draw } else { exit });
        Node { result, exit, hopes }
    }

    fn solved_exit(&mut self, position: &G) -> Proven {
        loop {
            match self.best_exit(position) {
                Ok(exit) => return exit,
                Err(missing) => self.solve(missing),
            }
        }
    }
}

/// For each position, those that a quiet move leads to it from.
struct Predecessors {
    /// Where each position's part of `list` starts, and last where they all end.
    starts: Vec<u32>,
    list: Vec<u32>,
}

impl Predecessors {
    fn new(nodes: &[Node], successors: Vec<u32>) -> Self {
        let mut starts = vec![0; nodes.len() + 1];
        successors.iter().for_each(|&next| starts[(next & !CANNOT_WIN) as usize] += 1);
        (1..starts.len()).for_each(|index| starts[index] += starts[index - 1]);
        let mut list = vec![0; successors.len()];
        let sources = nodes.iter().zip(0..).flat_map(|(node, index)| std::iter::repeat_n(index, node.hopes.into()));
        for (source, next) in sources.zip(successors) {
            let start = &mut starts[(next & !CANNOT_WIN) as usize];
            *start -= 1;
            list[*start as usize] = source | next & CANNOT_WIN;
        }
        Self { starts, list }
    }

    fn of(&self, index: usize) -> &[u32] {
        &self.list[self.starts[index] as usize..self.starts[index + 1] as usize]
    }
}

/// Decides the positions one ply further back in each round, for as long as the move limit allows.
fn work_back(nodes: &mut [Node], predecessors: &Predecessors, plies: u16) {
    let is_decided = |index: &usize| nodes[*index].result.is_some_and(|result| result != Proven::Draw);
    let mut decided = Vec::from_iter((0..nodes.len()).filter(is_decided));
    for _ in 1..plies {
        for index in std::mem::take(&mut decided) {
            let is_lost = nodes[index].result == Some(Proven::Loss);
            for &source in predecessors.of(index) {
                let node = &mut nodes[(source & !CANNOT_WIN) as usize];
                if node.result.is_some() || is_lost && source & CANNOT_WIN != 0 {
                    continue;
                }
                node.hopes -= 1;
                if is_lost || node.hopes == 0 && node.exit == Proven::Loss {
                    node.result = Some(if is_lost { Proven::Win } else { Proven::Loss });
                    decided.push((source & !CANNOT_WIN) as usize);
                }
            }
        }
    }
}
