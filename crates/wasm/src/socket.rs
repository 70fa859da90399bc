//! A socket's conversation, for the worker's script to drive.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use riverrook_app::conversation::Conversation;
use riverrook_app::followers::Listener;
use riverrook_app::routes::parse_json;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;
use web_time::Instant;

use crate::page::{Refusal, json};
use crate::storage::with_library;
use crate::{APP, HOME};

#[wasm_bindgen]
#[derive(Debug, Default)]
pub struct Socket(Rc<RefCell<Conversation>>);

#[wasm_bindgen]
impl Socket {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Says whether to refresh.
    pub fn hear(&self, message: &str) -> Result<bool, Refusal> {
        // Any worker of any tab may change the game, so it is the page that tells of changes.
        let on_change: Arc<Listener> = Arc::new(|| {});
        Ok(self.0.borrow_mut().hear(parse_json(message.as_bytes())?, &on_change)?)
    }

    /// Promises a message for the client, if there is one.
    pub fn refresh(&self) -> js_sys::Promise {
        let conversation = Rc::clone(&self.0);
        future_to_promise(async move {
            let message = with_library(|app| conversation.borrow_mut().refresh(app, HOME)).await;
            Ok(message.map_err(Refusal::from)?.as_ref().map(json).into())
        })
    }

    /// Takes on the milliseconds that another tab, or this one before a reload, has counted for the followed game's turn.
    #[wasm_bindgen(js_name = catchUp)]
    pub fn catch_up(&self, revision: u32, elapsed: u32) {
        let Some(id) = self.followed() else { return };
        APP.with_borrow(|app| app.followers.catch_up(id, revision.into(), Duration::from_millis(elapsed.into())));
    }

    pub fn finished(&self, number: u32) {
        self.0.borrow_mut().finished(number);
    }

    pub fn followed(&self) -> Option<i64> {
        self.0.borrow().followed()
    }

    /// The milliseconds until a refresh is due.
    pub fn flag(&self) -> Option<f64> {
        self.0.borrow().flag().map(|flag| flag.saturating_duration_since(Instant::now()).as_secs_f64() * 1e3)
    }

    #[wasm_bindgen(js_name = wantedNumber)]
    pub fn wanted_number(&self) -> Option<u32> {
        self.0.borrow().wanted().map(|(number, _)| number)
    }

    #[wasm_bindgen(js_name = wantedSearch)]
    pub fn wanted_search(&self) -> Option<String> {
        self.0.borrow().wanted().map(|(_, search)| serde_json::to_string(search).expect("a search is plain data"))
    }
}
