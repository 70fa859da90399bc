//! The lab: recorded searches, and evaluations taken apart.

use std::time::Duration;

use axum::Json;
use axum::response::IntoResponse;
use riverrook_app::lab::{EvaluationRequest, LabEvaluation, ToyTreeRequest, TreeRequest};
use riverrook_lab::Tree;
use riverrook_rules::with_game;

use super::{Answer, NotationQuery};
use crate::http::extract::{JsonBody, Query};
use crate::search::Searcher;
use crate::visitor::Visitor;

/// A search that takes longer has far more nodes than can be sent.
const TREE_TIME: Duration = Duration::from_secs(5);

/// Runs a textbook search, and gives its tree with the steps that replay it.
#[utoipa::path(post, path = "/api/lab/tree", params(NotationQuery), request_body = TreeRequest,
    responses((status = OK, body = Tree)))]
pub(super) async fn tree(
    visitor: Visitor,
    Query(query): Query<NotationQuery>,
    JsonBody(request): JsonBody<TreeRequest>,
) -> Answer {
    let (limit, searcher) = (Some(TREE_TIME.min(visitor.app.limits.search_time)), Searcher::new(visitor.clone()));
    with_game!(request.position.kind(), G => {
        let task = visitor.work(move |app, _| request.task::<G>(query.notation, &app.limits)).await?;
        let _memory = visitor.claim_history(&task.history)?;
        Ok(searcher.run(limit, move |_, signals| Ok(Json(task.run(signals)?).into_response())).await?)
    })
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
