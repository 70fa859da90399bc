//! Runs a search, which keeps this worker busy until it ends.

use std::cell::{Cell, RefCell};

use riverrook_app::api::{ErrorCode, Failure, ServerMessage};
use riverrook_app::conversation::{Found, Search};
use riverrook_app::engines::Running;
use riverrook_app::routes::parse_json;
use riverrook_app::{App, Desk, Step, Task};
use riverrook_engine::{Engine, Signals, data};
use riverrook_rules::{GameKind, with_game};
use wasm_bindgen::prelude::*;
use web_time::Instant;

use crate::page::{Refusal, json, page};
use crate::storage::{with_library, with_library_if_needed};
use crate::{APP, HOME};

thread_local! {
    static ENGINES: RefCell<Running> = RefCell::default();
    static DEADLINE: Cell<Option<Instant>> = const { Cell::new(None) };
}

/// Runs the search that a [`Socket`](crate::socket::Socket) wants, and tells the page its messages.
#[wasm_bindgen]
pub async fn search(wanted: String) -> Result<(), Refusal> {
    let wanted: Search = parse_json(wanted.as_bytes())?;
    match run(|app| wanted.clone().task(app, HOME, tell, tell)).await? {
        Found::LastMessage(message) => tell(*message),
        Found::Move(Some(make)) => with_library(|app| unless_stopped().and_then(|()| make(app))).await?,
        Found::Move(None) => {}
    }
    Ok(())
}

/// The nodes of `riverrook bench`, for comparing this build with a native one.
#[wasm_bindgen]
pub fn bench(game: &str, depth: u32) -> Result<f64, Refusal> {
    let game: GameKind = game.parse().map_err(Failure::bad_request)?;
    Ok(with_game!(game, G => riverrook_engine::bench(&mut Engine::<G>::new(), depth).nodes) as f64)
}

fn tell(message: ServerMessage) {
    page().tell(&json(&message));
}

pub(crate) async fn run<T>(check: impl Fn(&App) -> Result<Task<T>, Failure>) -> Result<T, Failure> {
    noting_missing_tables(take_steps(check).await)
}

async fn take_steps<T>(check: impl Fn(&App) -> Result<Task<T>, Failure>) -> Result<T, Failure> {
    let (mut step, limit) = match with_library_if_needed(check).await? {
        Task::Done(answer) => return Ok(answer),
        Task::Waiting { first, limit, .. } => (first, limit),
    };
    let signals = &Signals::watching(is_due);
    loop {
        step = match step {
            Step::Search(work) => {
                DEADLINE.set(limit.map(|limit| Instant::now() + limit));
                APP.with_borrow(|app| ENGINES.with_borrow_mut(|engines| work(Desk { app, engines, signals })))?
            }
            Step::Library(work) => with_library(|app| work(app, HOME)).await?,
            Step::Done(answer) => return Ok(answer),
        };
    }
}

fn is_due() -> bool {
    DEADLINE.get().is_some_and(|deadline| Instant::now() >= deadline) || page().is_stopped(false)
}

fn unless_stopped() -> Result<(), Failure> {
    if page().is_stopped(true) { Err(Failure::new(ErrorCode::Busy, "the search was stopped")) } else { Ok(()) }
}

/// Offline, a table of endings may be out of reach. Most work goes on without it, but a drill fails.
pub(crate) fn noting_missing_tables<T>(result: Result<T, Failure>) -> Result<T, Failure> {
    let Some(missing) = data::take_missing().pop() else { return result };
    // Their hash tables hold scores that the table would have corrected.
    ENGINES.take();
    page().went_without();
    result.map_err(|_| Failure::new(ErrorCode::EngineFailed, missing))
}
