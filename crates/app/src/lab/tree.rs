//! A textbook search with its tree, in a game or on given leaves.

use riverrook_engine::{EngineGame, Signals};
use riverrook_lab::{Algorithm, Evaluation, EvaluationKind, MAX_TREE_NODES, Search, ToyTree, Tree};
use riverrook_rules::{History, Notation};

use crate::api::{Failure, PositionSpec};
use crate::{Limits, position};

wire! {
    #[serde(deny_unknown_fields)]
    #[ts(optional_fields)]
    pub struct TreeRequest {
        pub position: PositionSpec,
        pub algorithm: Algorithm,
        /// The default is `tables`.
        pub eval: Option<EvaluationKind>,
        /// The text of a table file.
        pub tables: Option<String>,
        pub depth: u32,
        /// The default, and the most, is 20,000.
        pub max_nodes: Option<u32>,
    }

    /// A full tree in which White, the maximiser, moves first. A move is the index of a child, from 0.
    #[serde(deny_unknown_fields)]
    pub struct ToyTreeRequest {
        pub algorithm: Algorithm,
        /// From 2 to 5.
        pub branching: u32,
        /// From left to right. Their number is a power of `branching`, and at most 256.
        pub leaves: Vec<i32>,
    }
}

/// A request that has been checked, and can wait for its turn.
#[derive(Debug)]
pub struct TreeTask<G> {
    pub history: History<G>,
    search: Search,
    evaluation: Evaluation<G>,
    notation: Notation,
    max_nodes: usize,
}

impl TreeRequest {
    pub fn task<G: EngineGame>(self, notation: Option<Notation>, limits: &Limits) -> Result<TreeTask<G>, Failure> {
        let max_nodes = self.max_nodes.map_or(MAX_TREE_NODES, |nodes| nodes as usize);
        if !(1..=MAX_TREE_NODES).contains(&max_nodes) {
            return Err(Failure::bad_request(format!("max_nodes must be from 1 to {MAX_TREE_NODES}")));
        }
        let search = Search::new(self.algorithm, super::depth(self.depth)?);
        let notation = position::notation::<G>(notation)?;
        let history = self.position.history(notation, limits)?;
        Ok(TreeTask { history, search, evaluation: super::choice(self.eval, self.tables).load()?, notation, max_nodes })
    }
}

impl<G: EngineGame> TreeTask<G> {
    pub fn run(&self, signals: &Signals) -> Result<Tree, Failure> {
        let tree =
            self.search.record(self.history.position(), &self.evaluation, signals, self.notation, self.max_nodes);
        tree.map_err(Failure::internal)
    }
}

impl ToyTreeRequest {
    pub fn run(self) -> Result<Tree, Failure> {
        let tree = ToyTree::new(self.branching as usize, self.leaves).map_err(Failure::bad_request)?;
        Ok(tree.record(self.algorithm))
    }
}
