//! Serves the application's table of routes, and the three that only a server has.

use std::sync::Arc;

use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::{Request, WebSocketUpgrade};
use axum::http::Method;
use axum::response::Response;
use axum::routing::{MethodFilter, get, on};
use axum::{Json, Router, middleware};
use riverrook_app::App;
use riverrook_app::api::Failure;
use riverrook_app::routes::{Call, Document, Handler, Host, ROUTES, Reply, Route};
use riverrook_library::Owner;
use serde_json::{Value, json};
use utoipa::OpenApi;
use utoipa::openapi::{Content, Ref, RefOr, ResponseBuilder};

use crate::http::{Refusal, extract};
use crate::search::Searcher;
use crate::shares::Resource;
use crate::visitor::{Job, Visitor};
use crate::{Service, http, page, reply};

type Answer = Result<Response, Refusal>;

#[derive(OpenApi)]
#[openapi(paths(health, openapi_document, socket))]
struct OwnDocument;

pub(crate) fn router(service: Arc<Service>) -> Router {
    let mut router = Router::new()
        .route("/api/health", get(health))
        .route("/api/openapi.json", get(openapi_document))
        .route("/api/socket", get(socket));
    for route in ROUTES.iter() {
        let method = route.method.parse::<Method>().ok().and_then(|method| MethodFilter::try_from(method).ok());
        let handler = move |visitor: Visitor, request: Request| answer(route, visitor, request);
        router = router.route(&route.path, on(method.expect("the table has only HTTP's methods"), handler));
    }
    router
        .method_not_allowed_fallback(async |method: Method| Refusal::wrong_method(&method))
        .fallback(page::serve)
        .layer(middleware::from_fn_with_state(Arc::clone(&service), http::around))
        .with_state(service)
}

async fn answer(route: &'static Route, visitor: Visitor, request: Request) -> Answer {
    let reply = match route.handler {
        Handler::Quick(handle) => visitor.work(job(route, &visitor, request, handle).await?).await,
        Handler::Records(handle) => visitor.work_on_records(job(route, &visitor, request, handle).await?).await,
        Handler::Import(begin) => {
            let handle = move |call: &Call| {
                let mut parts = begin(call)?;
                loop {
                    if let Some(reply) = parts(call.app, call.owner)? {
                        return Ok(reply);
                    }
                }
            };
            visitor.work_on_records(job(route, &visitor, request, handle).await?).await
        }
        Handler::Search(check) => Searcher::new(visitor.clone()).run(job(route, &visitor, request, check).await?).await,
    };
    Ok(reply::response(reply?, visitor)?)
}

/// Receives a request, and gives the work of putting it to its handler.
async fn job<T: 'static, H: Fn(&Call) -> Result<T, Failure> + Send + 'static>(
    route: &'static Route,
    visitor: &Visitor,
    request: Request,
    handle: H,
) -> Result<impl Job<T> + use<T, H>, Failure> {
    let (uri, owner, service) = (request.uri().clone(), visitor.owner(route.purpose), Arc::clone(&visitor.service));
    let body = extract::body(visitor, request, route.takes).await?;
    Ok(move |app: &App, _: &Owner| {
        handle(&Call {
            app,
            owner: &owner,
            host: Host { is_public: service.is_public(), max_upload: service.limits.upload },
            id: route.id_in(uri.path()),
            query: uri.query().unwrap_or_default(),
            body: &body,
            is_shutting_down: &|| service.shutdown.is_cancelled(),
        })
    })
}

/// Answers while the server is up, however busy it is.
#[utoipa::path(get, path = "/api/health", responses((status = OK)))]
async fn health() -> Json<Value> {
    Json(json!({ "status": "ok" }))
}

/// Gives this document.
#[utoipa::path(get, path = "/api/openapi.json", responses((status = OK, content_type = "application/json")))]
async fn openapi_document(visitor: Visitor) -> Answer {
    let document = visitor.work(|_, _| {
        let mut document = Document::openapi().merge_from(OwnDocument::openapi());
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
        Reply::json(document)
    });
    Ok(reply::response(document.await?, visitor)?)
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
