//! Reads what a request asks of the lab, and puts the lab's results in the API's shapes.

use riverrook_engine::EngineGame;
use riverrook_lab::{self as lab, Evaluation, EvaluationChoice, Event, MAX_DEPTH, Plan, TablesSource};
use riverrook_rules::{Color, Placed};

use crate::api::{
    EvaluationName, ExperimentEvent, Failure, LabEvaluation, LabRun, Method, PieceShare, PieceTable, SearchTree,
    SkippedMove, TreeNode, TreeStep,
};

/// Each of the API's methods, in the order of [`lab::Method::all`].
const METHODS: [Method; 9] = {
    use Method::*;
    [Random, Greedy, Minimax, AlphaBeta, Ordered, Iterative, Transposition, Quiescence, Engine]
};

pub fn depth(depth: u32) -> Result<u32, Failure> {
    let refusal = || Failure::bad_request(format!("in the lab, depth must be from 1 to {MAX_DEPTH}"));
    (1..=MAX_DEPTH).contains(&depth).then_some(depth).ok_or_else(refusal)
}

pub fn choice(eval: Option<EvaluationName>, tables: Option<String>) -> EvaluationChoice {
    EvaluationChoice { kind: eval.map(Into::into), tables: tables.map(TablesSource::Text), network: None }
}

pub fn evaluation<G: EngineGame>(
    eval: Option<EvaluationName>,
    tables: Option<String>,
) -> Result<Evaluation<G>, Failure> {
    choice(eval, tables).load().map_err(Failure::bad_request)
}

impl From<Method> for lab::Method {
    fn from(method: Method) -> Self {
        Self::all()[method as usize]
    }
}

impl From<lab::Method> for Method {
    fn from(method: lab::Method) -> Self {
        METHODS.into_iter().find(|&ours| lab::Method::from(ours) == method).expect("the API has every method")
    }
}

impl From<lab::Run> for LabRun {
    fn from(run: lab::Run) -> Self {
        let lab::Run { eval, depth, r#move, text, nodes, leaves, internal, cutoffs, branching, seconds, .. } = run;
        let (algorithm, score) = (run.algorithm.into(), run.score);
        Self { algorithm, eval, depth, r#move, text, score, nodes, leaves, internal, cutoffs, branching, seconds }
    }
}

impl From<lab::Tree> for SearchTree {
    fn from(tree: lab::Tree) -> Self {
        Self {
            run: tree.run.into(),
            finished: tree.finished,
            max_nodes: tree.max_nodes as u32,
            shown_plies: tree.shown_plies,
            nodes: tree.nodes.into_iter().map(Into::into).collect(),
            steps: tree.steps.into_iter().map(Into::into).collect(),
        }
    }
}

impl From<lab::TreeNode> for TreeNode {
    fn from(node: lab::TreeNode) -> Self {
        let (r#move, text) = node.label.map(|label| (label.r#move, label.text)).unzip();
        let skipped = node.skipped.into_iter().map(|label| SkippedMove { r#move: label.r#move, text: label.text });
        Self {
            parent: node.parent.map(|id| id as u32),
            r#move,
            text,
            fen: node.fen,
            turn: node.turn,
            ply: node.ply,
            depth: node.depth,
            value: node.value,
            bound: node.bound.into(),
            best: node.best.map(|id| id as u32),
            nodes: node.nodes,
            leaves: node.leaves,
            skipped: skipped.collect(),
        }
    }
}

impl From<lab::Step> for TreeStep {
    fn from(step: lab::Step) -> Self {
        let [value, alpha, beta] = [step.value, step.alpha, step.beta].map(|score| score);
        let (node, child) = (step.node as u32, step.child.map(|id| id as u32));
        Self { reason: step.reason.into(), node, child, value, alpha, beta }
    }
}

impl LabEvaluation {
    pub fn new<G: EngineGame>(evaluation: &Evaluation<G>, position: &G) -> Result<Self, Failure> {
        let tables = evaluation.tables();
        let share = |placed @ (piece, square): Placed| {
            Ok(PieceShare {
                square: square.name::<G>(),
                piece: piece.letter().into(),
                share: evaluation.share(position, placed).map_err(Failure::internal)?,
                value: tables.map(|tables| tables.value(piece.role())),
                bonus: tables.map(|tables| tables.bonus(placed)),
            })
        };
        let piece_tables = G::ROLES.iter().filter_map(|&role| {
            let piece = role.of(Color::White).letter().into();
            tables.map(|tables| PieceTable { piece, value: tables.value(role), bonus: tables.rows(role) })
        });
        Ok(Self {
            cp: evaluation.score(position).map_err(Failure::internal)?,
            pieces: position.pieces().map(share).collect::<Result<_, Failure>>()?,
            tables: piece_tables.collect(),
            text: tables.map(ToString::to_string),
        })
    }
}

impl From<Event<'_>> for ExperimentEvent {
    fn from(event: Event) -> Self {
        match event {
            Event::Running { plan: Plan { algorithm, depth, estimate, .. }, nodes, elapsed } => {
                Self::Running { algorithm: algorithm.into(), depth, nodes, seconds: elapsed.as_secs_f64(), estimate }
            }
            Event::Row(run) => Self::Row { run: run.clone().into() },
            Event::Skipped(Plan { algorithm, depth, estimate, .. }) => {
                Self::Skipped { algorithm: Method::from(algorithm), depth, estimate: estimate.unwrap_or_default() }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_apis_methods_are_the_labs() {
        for method in lab::Method::all() {
            assert_eq!(serde_json::json!(Method::from(method)), serde_json::json!(method));
        }
    }
}
