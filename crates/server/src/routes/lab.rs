//! The lab: recorded searches, and evaluations taken apart.

use riverrook_app::lab::{EvaluationRequest, LabEvaluation, ToyTreeRequest, TreeRequest};
use riverrook_lab::Tree;

use super::{Answer, NotationQuery};
use crate::http::extract::{JsonBody, Query};
use crate::visitor::Visitor;

/// Runs a textbook search, and gives its tree with the steps that replay it.
#[utoipa::path(post, path = "/api/lab/tree", params(NotationQuery), request_body = TreeRequest,
    responses((status = OK, body = Tree)))]
pub(super) async fn tree(
    visitor: Visitor,
    Query(query): Query<NotationQuery>,
    JsonBody(request): JsonBody<TreeRequest>,
) -> Answer {
    visitor.search(move |app, _| request.task(app, query.notation)).await
}

/// Searches an abstract tree with the given leaves.
#[utoipa::path(post, path = "/api/lab/toy-tree", request_body = ToyTreeRequest,
    responses((status = OK, body = Tree)))]
pub(super) async fn toy_tree(visitor: Visitor, JsonBody(request): JsonBody<ToyTreeRequest>) -> Answer {
    visitor.answer(move |_, _| request.run()).await
}

/// Gives a position's evaluation, each piece's share of it, and the tables behind it.
#[utoipa::path(post, path = "/api/lab/evaluation", request_body = EvaluationRequest,
    responses((status = OK, body = LabEvaluation)))]
pub(super) async fn evaluation(visitor: Visitor, JsonBody(request): JsonBody<EvaluationRequest>) -> Answer {
    visitor.answer(move |app, _| request.evaluate(&app.limits)).await
}
