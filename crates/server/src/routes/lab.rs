//! The lab: recorded searches, and evaluations taken apart.

use std::time::Duration;

use axum::Json;
use axum::response::IntoResponse;
use riverrook_app::api::{EvaluationRequest, Failure, LabEvaluation, SearchTree, ToyTreeRequest, TreeRequest};
use riverrook_app::{lab, position};
use riverrook_engine::EngineGame;
use riverrook_lab::{MAX_TREE_NODES, Search, ToyTree};
use riverrook_rules::{Notation, with_game};

use super::{Answer, NotationQuery};
use crate::http::extract::{JsonBody, Query};
use crate::search::Searcher;
use crate::visitor::Visitor;

/// A search that takes longer has far more nodes than can be sent.
const TREE_TIME: Duration = Duration::from_secs(5);

/// Runs a textbook search, and gives its tree with the steps that replay it.
#[utoipa::path(post, path = "/api/lab/tree", params(NotationQuery), request_body = TreeRequest,
    responses((status = OK, body = SearchTree)))]
pub(super) async fn tree(
    visitor: Visitor,
    Query(query): Query<NotationQuery>,
    JsonBody(request): JsonBody<TreeRequest>,
) -> Answer {
    with_game!(request.position.kind(), G => record::<G>(Searcher::new(visitor), request, query.notation).await)
}

async fn record<G: EngineGame>(searcher: Searcher, request: TreeRequest, notation: Option<Notation>) -> Answer {
    let TreeRequest { position, algorithm, eval, tables, depth, max_nodes } = request;
    let max_nodes = max_nodes.map_or(MAX_TREE_NODES, |nodes| nodes as usize);
    if !(1..=MAX_TREE_NODES).contains(&max_nodes) {
        return Err(Failure::bad_request(format!("max_nodes must be from 1 to {MAX_TREE_NODES}")).into());
    }
    let (search, notation) = (Search::new(algorithm.into(), lab::depth(depth)?), position::notation::<G>(notation)?);
    let read = searcher
        .visitor
        .work(move |app, _| Ok((position.history::<G>(notation, &app.limits)?, lab::evaluation(eval, tables)?)));
    let (history, evaluation) = read.await?;
    let _memory = searcher.visitor.claim_history(&history)?;
    let answer = searcher.run(Some(TREE_TIME.min(searcher.visitor.app.limits.search_time)), move |_, signals| {
        let tree = search.record(history.position(), &evaluation, signals, notation, max_nodes);
        Ok(Json(SearchTree::from(tree.map_err(Failure::internal)?)).into_response())
    });
    Ok(answer.await?)
}

/// Searches an abstract tree with the given leaves.
#[utoipa::path(post, path = "/api/lab/toy-tree", request_body = ToyTreeRequest,
    responses((status = OK, body = SearchTree)))]
pub(super) async fn toy_tree(visitor: Visitor, JsonBody(request): JsonBody<ToyTreeRequest>) -> Answer {
    visitor
        .answer(move |_, _| {
            let tree = ToyTree::new(request.branching as usize, request.leaves).map_err(Failure::bad_request)?;
            Ok(SearchTree::from(tree.record(request.algorithm.into())))
        })
        .await
}

/// Gives a position's evaluation, each piece's share of it, and the tables behind it.
#[utoipa::path(post, path = "/api/lab/evaluation", request_body = EvaluationRequest,
    responses((status = OK, body = LabEvaluation)))]
pub(super) async fn evaluation(visitor: Visitor, JsonBody(request): JsonBody<EvaluationRequest>) -> Answer {
    visitor
        .answer(move |app, _| {
            with_game!(request.position.kind(), G => {
                let history = request.position.history::<G>(position::notation::<G>(None)?, &app.limits)?;
                LabEvaluation::new(&lab::evaluation(request.eval, request.tables)?, history.position())
            })
        })
        .await
}
