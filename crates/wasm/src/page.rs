//! The page that runs this worker.

use std::cell::OnceCell;
use std::rc::Rc;

use riverrook_app::api::{Failure, ServerMessage};
use wasm_bindgen::prelude::*;

use crate::encodings::{Encodings, OtherModule};

#[wasm_bindgen]
extern "C" {
    /// `Page` in `web/src/api/site/wasm.d.ts` says what each call does.
    #[derive(Debug)]
    pub type Page;

    #[wasm_bindgen(method)]
    pub async fn borrow(this: &Page) -> JsValue;

    #[wasm_bindgen(method, js_name = giveBack)]
    pub fn give_back(this: &Page, file: Option<Vec<u8>>, wrote: bool, changed: Vec<i64>);

    #[wasm_bindgen(method)]
    pub async fn pause(this: &Page, milliseconds: u32);

    #[wasm_bindgen(method, js_name = isStopped)]
    pub fn is_stopped(this: &Page, look_now: bool) -> bool;

    #[wasm_bindgen(method, catch)]
    fn data(this: &Page, name: &str) -> Result<Vec<u8>, js_sys::Error>;

    #[wasm_bindgen(method)]
    pub fn encodings(this: &Page) -> Encodings;

    #[wasm_bindgen(method, js_name = wentWithout)]
    pub fn went_without(this: &Page);

    #[wasm_bindgen(method)]
    pub fn tell(this: &Page, message: &str);

    #[wasm_bindgen(method)]
    fn crashed(this: &Page, cause: &str);
}

thread_local! {
    static PAGE: OnceCell<Rc<Page>> = const { OnceCell::new() };
}

#[wasm_bindgen]
pub fn start(given: Page) {
    PAGE.with(|page| _ = page.set(given.into()));
    std::panic::set_hook(Box::new(|panic| page().crashed(&panic.to_string())));
    riverrook_engine::data::set_source(|name| page().data(name).map_err(|error| error.message().into()));
    riverrook_records::encoding_tables::set(&OtherModule);
}

pub(crate) fn page() -> Rc<Page> {
    PAGE.with(|page| page.get().cloned()).expect("`start` is called first")
}

pub(crate) fn json(message: &ServerMessage) -> String {
    serde_json::to_string(message).expect("a message is plain data")
}

/// A failure is thrown as the JSON of a socket's `error` message.
#[derive(Debug)]
pub struct Refusal(pub Box<Failure>);

impl<E: Into<Failure>> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self(Box::new(error.into()))
    }
}

impl From<Refusal> for JsValue {
    fn from(refusal: Refusal) -> Self {
        json(&ServerMessage::Error(*refusal.0)).into()
    }
}
