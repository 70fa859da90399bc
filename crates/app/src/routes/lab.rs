//! The lab: recorded searches, and evaluations taken apart.

use riverrook_lab::Tree;

use super::{Answer, Call, Reply, Searching};
use crate::Task;
use crate::lab::{EvaluationRequest, LabEvaluation, ToyTreeRequest, TreeRequest};
use crate::position::NotationQuery;

/// Runs a textbook search, and gives its tree with the steps that replay it.
#[utoipa::path(post, path = "/api/lab/tree", params(NotationQuery), request_body = TreeRequest,
    responses((status = OK, body = Tree)))]
pub(super) fn tree(call: &Call) -> Searching {
    Reply::later(call.json::<TreeRequest>()?.task(call.app, call.notation()?)?)
}

/// Searches an abstract tree with the given leaves.
#[utoipa::path(post, path = "/api/lab/toy-tree", request_body = ToyTreeRequest,
    responses((status = OK, body = Tree)))]
pub(super) fn toy_tree(call: &Call) -> Answer {
    Reply::json(call.json::<ToyTreeRequest>()?.run()?)
}

/// Gives a position's evaluation, each piece's share of it, and the tables behind it.
#[utoipa::path(post, path = "/api/lab/evaluation", request_body = EvaluationRequest,
    responses((status = OK, body = LabEvaluation)))]
pub(super) fn evaluation(call: &Call) -> Searching {
    Reply::later(Task::Done(call.json::<EvaluationRequest>()?.evaluate(&call.app.limits)?))
}
