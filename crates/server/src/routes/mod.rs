//! The routes. Each is declared once, for both the router and the OpenAPI document.

mod collections;
mod entries;
mod games;
mod lab;
mod levels;
mod library;
mod positions;
mod practice;
mod records;
mod reports;
mod reviews;
mod training;

use std::sync::Arc;

use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::{State, WebSocketUpgrade};
use axum::http::Method;
use axum::response::Response;
use axum::{Json, Router, middleware};
use riverrook_app::api::{ClientMessage, Failure, ServerInfo, ServerMessage};
use riverrook_app::millis;
use riverrook_app::position::NotationQuery;
use riverrook_app::review::ReviewFormat;
use riverrook_coach::Language;
use riverrook_library::Sort;
use riverrook_records::Format;
use serde_json::{Value, json};
use utoipa::OpenApi;
use utoipa::openapi::{Content, Ref, RefOr, ResponseBuilder};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::http::Refusal;
use crate::search::Searcher;
use crate::shares::Resource;
use crate::visitor::Visitor;
use crate::{Service, http, page};

type Answer = Result<Response, Refusal>;

#[derive(OpenApi)]
#[openapi(
    info(title = "Riverrook", description = "Play, analyse and keep games of chess and xiangqi."),
    components(schemas(Failure, ClientMessage, ServerMessage, Format, Language, ReviewFormat, Sort))
)]
struct Document;

fn api() -> OpenApiRouter<Arc<Service>> {
    OpenApiRouter::with_openapi(Document::openapi())
        .routes(routes!(health))
        .routes(routes!(server))
        .routes(routes!(openapi_document))
        .routes(routes!(socket))
        .routes(routes!(positions::describe))
        .routes(routes!(positions::faults))
        .routes(routes!(positions::castling))
        .routes(routes!(positions::best_move))
        .routes(routes!(positions::picture))
        .routes(routes!(lab::tree))
        .routes(routes!(lab::toy_tree))
        .routes(routes!(lab::evaluation))
        .routes(routes!(levels::list))
        .routes(routes!(records::read))
        .routes(routes!(records::write))
        .routes(routes!(games::create, library::search))
        .routes(routes!(games::state, library::delete))
        .routes(routes!(games::act))
        .routes(routes!(games::record))
        .routes(routes!(games::download))
        .routes(routes!(library::restore))
        .routes(routes!(library::import))
        .routes(routes!(library::export))
        .routes(routes!(library::neighbours))
        .routes(routes!(library::explore))
        .routes(routes!(collections::list, collections::create))
        .routes(routes!(collections::change, collections::delete))
        .routes(routes!(collections::restore))
        .routes(routes!(collections::move_games))
        .routes(routes!(collections::move_games_back))
        .routes(routes!(entries::add))
        .routes(routes!(entries::open, entries::save))
        .routes(routes!(entries::revert))
        .routes(routes!(reports::backlog))
        .routes(routes!(reports::backlog_step))
        .routes(routes!(reports::players))
        .routes(routes!(reports::player_report))
        .routes(routes!(reports::export_report))
        .routes(routes!(reports::charts))
        .routes(routes!(reports::figure))
        .routes(routes!(reports::practise_figure))
        .routes(routes!(reviews::saved, reviews::advance))
        .routes(routes!(reviews::export_review))
        .routes(routes!(practice::judge))
        .routes(routes!(practice::hint))
        .routes(routes!(practice::puzzles))
        .routes(routes!(practice::attempt))
        .routes(routes!(practice::delete_puzzle))
        .routes(routes!(training::overview))
        .routes(routes!(training::settings))
        .routes(routes!(training::enrol))
        .routes(routes!(training::remove))
        .routes(routes!(training::open))
        .routes(routes!(training::play))
        .routes(routes!(training::solution))
}

pub(crate) fn router(service: Arc<Service>) -> Router {
    Router::from(api())
        .method_not_allowed_fallback(async |method: Method| Refusal::wrong_method(&method))
        .fallback(page::serve)
        .layer(middleware::from_fn_with_state(Arc::clone(&service), http::around))
        .with_state(service)
}

/// Answers while the server is up, however busy it is.
#[utoipa::path(get, path = "/api/health", responses((status = OK)))]
async fn health() -> Json<Value> {
    Json(json!({ "status": "ok" }))
}

/// Says what this server offers.
#[utoipa::path(get, path = "/api/server", responses((status = OK, body = ServerInfo)))]
async fn server(State(service): State<Arc<Service>>) -> Json<ServerInfo> {
    Json(ServerInfo {
        version: env!("CARGO_PKG_VERSION").into(),
        public: service.is_public(),
        engines: service.app.engines.names().map(str::to_owned).collect(),
        advisers: service.app.engines.advisers(),
        max_movetime: millis(service.app.limits.search_time),
        max_upload: service.limits.upload as u64,
        max_players: service.app.limits.tournament.players,
    })
}

/// Gives this document.
#[utoipa::path(get, path = "/api/openapi.json", responses((status = OK, content_type = "application/json")))]
async fn openapi_document(visitor: Visitor) -> Answer {
    visitor
        .answer(|_, _| {
            let mut document = api().into_openapi();
            let failure = Content::new(Some(Ref::from_schema_name("Failure")));
            let failure = ResponseBuilder::new().description("A refusal").content("application/json", failure).build();
            let paths = document.paths.paths.values_mut();
            for operation in paths.flat_map(|path| [&mut path.get, &mut path.post, &mut path.delete]).flatten() {
                // OpenAPI requires a description, and the route's own says what it gives.
                for response in operation.responses.responses.values_mut() {
                    if let RefOr::T(response) = response {
                        response.description = "Success".into();
                    }
                }
                operation.responses.responses.insert("default".into(), failure.clone().into());
            }
            Ok(document)
        })
        .await
}

/// Opens a WebSocket that takes a `ClientMessage` and sends a `ServerMessage` in each text frame.
#[utoipa::path(get, path = "/api/socket", responses((status = SWITCHING_PROTOCOLS)))]
async fn socket(visitor: Visitor, upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>) -> Answer {
    let upgrade = upgrade.map_err(|rejection| Failure::bad_request(rejection.body_text()))?;
    let places = (visitor.shares.claim(Resource::Sockets)?, visitor.service.clients.token());
    let longest = visitor.service.limits.socket_message;
    let upgrade = upgrade.max_message_size(longest).max_frame_size(longest).read_buffer_size(4096);
    Ok(upgrade.on_upgrade(async move |socket| {
        crate::socket::converse(socket, Searcher::new(visitor)).await;
        drop(places);
    }))
}
