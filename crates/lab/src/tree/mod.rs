//! A recorded search, for people: its nodes, and the steps that replay it.
//!
//! Scores here are from White's side, as a lesson draws them: White maximises and Black minimises, alpha is what White
//! is sure of, and beta what Black is sure of.

mod recorder;
mod replay;

pub(crate) use recorder::{Note, Recorder};
use riverrook_engine::WhiteScore;
use riverrook_rules::{Color, Game, Move, Notation};
use serde::Serialize;

use crate::Run;

/// The most nodes that a tree is asked for.
pub const MAX_TREE_NODES: usize = 20_000;

/// A recorded search. White maximises and Black minimises; a mate counts its moves from the root.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema), ts(rename = "SearchTree"), schema(as = SearchTree))]
pub struct Tree {
    /// The table's row for this very search.
    pub run: Run,
    /// Whether the search came to its end without being stopped.
    pub finished: bool,
    pub max_nodes: usize,
    /// If the tree had more than `max_nodes`, the number of plies below the root that are kept.
    pub shown_plies: Option<u32>,
    /// In the order visited. A node's id is its index.
    pub nodes: Vec<TreeNode>,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema))]
pub struct TreeNode {
    /// None for a root. Iterative deepening has one for each depth.
    pub parent: Option<usize>,
    /// The move that leads here, in coordinates.
    pub r#move: Option<String>,
    /// The same in the chosen notation.
    pub text: Option<String>,
    /// None in an abstract tree.
    pub fen: Option<String>,
    pub turn: Color,
    pub ply: u32,
    /// The plies left, which are negative in a quiescence search.
    pub depth: i32,
    /// None if the search was stopped inside this node.
    pub value: Option<WhiteScore>,
    pub bound: Bound,
    /// The child that gave the value.
    pub best: Option<usize>,
    /// The nodes of its subtree, itself and the plies that are not kept included.
    pub nodes: u64,
    pub leaves: u64,
    /// The moves that a cut-off left untried.
    pub skipped: Vec<MoveLabel>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema), ts(rename = "SkippedMove"), schema(as = SkippedMove))]
pub struct MoveLabel {
    /// In coordinates.
    pub r#move: String,
    /// In the chosen notation.
    pub text: String,
}

impl MoveLabel {
    pub fn new<G: Game>(position: &G, mv: Move, notation: Notation) -> Self {
        Self { r#move: position.write_move(mv, Notation::Coordinate), text: position.write_move(mv, notation) }
    }
}

/// What a node's value says of its minimax value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema), ts(rename = "ValueBound"), schema(as = ValueBound))]
#[serde(rename_all = "lowercase")]
pub enum Bound {
    Exact,
    /// The true value is at least this.
    Lower,
    /// The true value is at most this.
    Upper,
}

/// One thing that the search did, and the state of `node` after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema), ts(rename = "TreeStep"), schema(as = TreeStep))]
pub struct Step {
    pub reason: Reason,
    pub node: usize,
    /// The child whose value backs up or causes a cut-off; with `done`, the best one.
    pub child: Option<usize>,
    /// The best so far.
    pub value: Option<WhiteScore>,
    /// What White is sure of. None is minus infinity.
    pub alpha: Option<WhiteScore>,
    /// What Black is sure of. None is plus infinity.
    pub beta: Option<WhiteScore>,
}

/// A node appears with one of the first eight. The others follow in a node that was started or entered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(ts_rs::TS, utoipa::ToSchema), ts(rename = "StepReason"), schema(as = StepReason))]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    /// The search of a root begins.
    Start,
    /// A move is played, to look deeper.
    Enter,
    /// No depth or no capture is left, so the evaluation gives the value.
    Evaluate,
    Checkmate,
    Stalemate,
    /// The transposition table gives the value.
    Table,
    /// The evaluation is more than the opponent will allow, so no capture is tried.
    StandPatCutOff,
    /// The subtree was searched, but is not kept.
    Folded,
    /// The mover need not capture, so the evaluation is the value to beat.
    StandPat,
    /// The first child's value backs up.
    First,
    /// A child's value backs up, and beats the best so far.
    Better,
    /// A child's value backs up, and changes nothing.
    NoBetter,
    /// Alpha has reached beta, which ends the node.
    CutOff,
    /// All moves have been tried.
    Done,
}
