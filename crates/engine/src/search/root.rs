//! What only the root node needs: which moves the present line may start with, and what each has cost.

use riverrook_rules::Move;

use super::Task;
use crate::{EngineGame, Value};

struct RootMove {
    mv: Move,
    /// By a tablebase: a move is searched only once all those of a lower rank have their lines.
    rank: usize,
    nodes: u64,
    /// Whether it starts a line that this iteration has finished.
    is_taken: bool,
}

pub(super) struct Root {
    /// In the order of their ranks.
    moves: Vec<RootMove>,
    has_all_legal_moves: bool,
    pub first_move: Option<Move>,
    /// The score of the last move to beat alpha in the present search of the root.
    pub leader_score: Option<Value>,
}

impl Root {
    pub fn new<G: EngineGame>(task: &Task<G>) -> Self {
        let new_move = |mv| RootMove { mv, rank: task.knowledge.rank(mv), nodes: 0, is_taken: false };
        let mut moves = Vec::from_iter(task.limits.moves_in(task.history.position()).into_iter().map(new_move));
        moves.sort_by_key(|it| it.rank);
        Self { moves, has_all_legal_moves: task.limits.root_moves.is_none(), first_move: None, leader_score: None }
    }

    pub fn move_count(&self) -> usize {
        self.moves.len()
    }

    /// The moves that the present line may start with.
    pub fn admitted(&self) -> impl Iterator<Item = Move> {
        let untaken = || self.moves.iter().filter(|it| !it.is_taken);
        let rank = untaken().next().map(|it| it.rank);
        untaken().filter(move |it| Some(it.rank) == rank).map(|it| it.mv)
    }

    pub fn admits(&self, mv: Move) -> bool {
        self.admitted().any(|admitted| admitted == mv)
    }

    /// Whether some legal moves are left out, so that the result is not the position's value.
    pub fn is_restricted(&self) -> bool {
        !self.has_all_legal_moves || self.admitted().count() < self.moves.len()
    }

    /// Leaves a move out of the lines that follow.
    pub fn take(&mut self, mv: Move) {
        self.moves.iter_mut().for_each(|it| it.is_taken |= it.mv == mv);
    }

    pub fn give_all_back(&mut self) {
        self.moves.iter_mut().for_each(|it| it.is_taken = false);
    }

    /// Notes a searched move's cost, and its score if that beat alpha.
    pub fn record(&mut self, mv: Move, nodes: u64, score: Option<Value>) {
        self.moves.iter_mut().filter(|it| it.mv == mv).for_each(|it| it.nodes += nodes);
        self.leader_score = score.or(self.leader_score);
    }

    pub fn nodes_under(&self, mv: Move) -> u64 {
        self.moves.iter().find(|it| it.mv == mv).map_or(0, |it| it.nodes)
    }
}
