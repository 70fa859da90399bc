//! A textbook search with its tree, in a game or on given leaves.

use std::time::Duration;

use riverrook_lab::{Algorithm, EvaluationKind, MAX_TREE_NODES, Search, ToyTree, Tree};
use riverrook_rules::{Notation, with_game};

use crate::api::{Failure, PositionSpec};
use crate::{App, Task, position};

/// A search that takes longer has far more nodes than can be sent.
const TREE_TIME: Duration = Duration::from_secs(5);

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

impl TreeRequest {
    pub fn task(self, app: &App, notation: Option<Notation>) -> Result<Task<Tree>, Failure> {
        let max_nodes = self.max_nodes.map_or(MAX_TREE_NODES, |nodes| nodes as usize);
        if !(1..=MAX_TREE_NODES).contains(&max_nodes) {
            return Err(Failure::bad_request(format!("max_nodes must be from 1 to {MAX_TREE_NODES}")));
        }
        let search = Search::new(self.algorithm, super::depth(self.depth)?);
        with_game!(self.position.kind(), G => {
            let notation = position::notation::<G>(notation)?;
            let history = self.position.history::<G>(notation, &app.limits)?;
            let evaluation = super::choice(self.eval, self.tables).load()?;
            Ok(Task::new(history, Some(TREE_TIME.min(app.limits.search_time)), move |history, desk| {
                search.record(history.position(), &evaluation, desk.signals, notation, max_nodes).map_err(Failure::internal)
            }))
        })
    }
}

impl ToyTreeRequest {
    pub fn run(self) -> Result<Tree, Failure> {
        let tree = ToyTree::new(self.branching as usize, self.leaves).map_err(Failure::bad_request)?;
        Ok(tree.record(self.algorithm))
    }
}
