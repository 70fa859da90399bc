//! Answers a request from the application's table of routes.

use riverrook_app::App;
use riverrook_app::api::{ErrorCode, Failure};
use riverrook_app::records::Download;
use riverrook_app::routes::{Call, Handler, Host, Reply, Route};
use riverrook_records::Format;
use wasm_bindgen::prelude::*;

use crate::page::Refusal;
use crate::storage::{with_library, with_library_if_needed};
use crate::{APP, HOME, searches};

const HOST: Host = Host { is_public: false, max_upload: 256 << 20 };

#[wasm_bindgen]
#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    #[wasm_bindgen(getter_with_clone, js_name = mediaType)]
    pub media_type: String,
    body: Vec<u8>,
}

#[wasm_bindgen]
impl Answer {
    #[wasm_bindgen(js_name = intoBody)]
    pub fn into_body(self) -> Vec<u8> {
        self.body
    }
}

/// Which kind of worker should answer a request.
#[wasm_bindgen(js_name = workOf)]
pub fn work_of(method: &str, path: &str) -> String {
    match Route::find(method, path).map(|route| route.handler) {
        Some(Handler::Quick(_)) | None => "quick",
        Some(Handler::Records(_) | Handler::Import(_)) => "records",
        Some(Handler::Search(_)) => "search",
    }
    .into()
}

#[wasm_bindgen]
pub async fn answer(method: String, path: String, query: String, body: Vec<u8>) -> Result<Answer, Refusal> {
    let route = Route::find(&method, &path);
    let route = route.ok_or_else(|| Failure::new(ErrorCode::NotFound, format!("there is nothing at {path}")))?;
    let request = Request { id: route.id_in(&path), query: &query, body: &body };
    let reply = match route.handler {
        Handler::Quick(handle) | Handler::Records(handle) => {
            searches::noting_missing_tables(with_library_if_needed(|app| handle(&request.call(app))).await)
        }
        Handler::Import(begin) => {
            let mut parts = APP.with_borrow(|app| begin(&request.call(app)))?;
            loop {
                if let Some(reply) = with_library(|app| parts(app, HOME)).await? {
                    break Ok(reply);
                }
            }
        }
        Handler::Search(check) => searches::run(|app| check(&request.call(app))).await,
    }?;
    let status = reply.status();
    let (media_type, body) = match reply {
        Reply::Nothing => ("", Vec::new()),
        Reply::Json(json) | Reply::Created(json) => ("application/json", json),
        Reply::Text { media_type, text } => (media_type, text.into()),
        Reply::File(file) => (file.media_type, file.content),
        Reply::Games(ids) => {
            let pgn = with_library(|app| Ok(app.library.pgn(HOME, &ids)?)).await?;
            let file = Download::of_games("games", Format::Pgn, pgn);
            (file.media_type, file.content.into())
        }
    };
    Ok(Answer { status, media_type: media_type.into(), body })
}

struct Request<'sent> {
    id: Option<&'sent str>,
    query: &'sent str,
    body: &'sent [u8],
}

impl<'sent> Request<'sent> {
    fn call<'a>(&self, app: &'a App) -> Call<'a, 'sent> {
        let Self { id, query, body } = *self;
        Call { app, owner: HOME, host: HOST, id, query, body, is_shutting_down: &|| false }
    }
}
