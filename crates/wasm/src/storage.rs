//! Borrows the library from the page, for a moment at a time.
//!
//! It is a file in the browser's private file system, which one worker at a time can have open. Where that cannot be
//! used, the page keeps the file in memory and sends it along.

use std::cell::{OnceCell, RefCell};
use std::mem;
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use js_sys::Uint8Array;
use riverrook_app::App;
use riverrook_app::api::{ErrorCode, Failure};
use riverrook_library::{FILE_NAME, Library};
use sqlite_wasm_rs::WasmOsCallback;
use sqlite_wasm_vfs::sahpool::{self, OpfsSAHError, OpfsSAHPoolCfgBuilder, OpfsSAHPoolUtil};
use wasm_bindgen::JsCast;
use web_time::Instant;

use crate::APP;
use crate::page::page;

/// Users' libraries are in this folder, so its name must never change.
const FOLDER: &str = "riverrook-library";
/// The library and its journal.
const FILES: usize = 2;
/// The worker of a tab that has just been closed may keep the file open for some seconds.
const PATIENCE: Duration = Duration::from_secs(20);

thread_local! {
    static FILES_OF_BROWSER: OnceCell<Rc<OpfsSAHPoolUtil>> = const { OnceCell::new() };
    static CHANGED_GAMES: RefCell<Vec<i64>> = const { RefCell::new(Vec::new()) };
}

pub(crate) fn note_change(game: i64) {
    CHANGED_GAMES.with_borrow_mut(|games| games.push(game));
}

/// The right to the library, until it is dropped.
pub(crate) struct Loan {
    /// `None` if the library is in memory.
    pub files: Option<Rc<OpfsSAHPoolUtil>>,
    lent: Vec<u8>,
    /// What the page is to keep in memory from now on.
    pub to_keep: Option<Vec<u8>>,
    wrote: bool,
}

impl Loan {
    pub async fn take() -> Result<Self, Failure> {
        let lent = page().borrow().await;
        let mut loan = Self { files: None, lent: Vec::new(), to_keep: None, wrote: false };
        match lent.dyn_into::<Uint8Array>() {
            Ok(file) => loan.lent = file.to_vec(),
            Err(_) => loan.files = Some(open_files().await?),
        }
        Ok(loan)
    }

    pub fn open(&mut self) -> riverrook_library::Result<Library> {
        match self.files {
            Some(_) => Library::open_alone(Path::new(FILE_NAME)),
            None => Library::in_memory(mem::take(&mut self.lent)),
        }
    }
}

impl Drop for Loan {
    fn drop(&mut self) {
        if let Some(files) = &self.files {
            files.pause().expect("the library has been closed");
        }
        page().give_back(self.to_keep.take(), self.wrote, CHANGED_GAMES.take());
    }
}

pub(crate) async fn with_library<T>(work: impl FnOnce(&App) -> Result<T, Failure>) -> Result<T, Failure> {
    let mut loan = Loan::take().await?;
    let library = loan.open()?;
    APP.with_borrow_mut(|app| app.library = library);
    let result = APP.with_borrow(work);
    let library = APP.with_borrow_mut(|app| mem::replace(&mut app.library, Library::absent()));
    loan.wrote = library.has_changed();
    if loan.wrote && loan.files.is_none() {
        loan.to_keep = Some(library.to_file()?);
    }
    result
}

/// Tries `work` without the library first, so that it waits for nobody unless it has to.
pub(crate) async fn with_library_if_needed<T>(work: impl Fn(&App) -> Result<T, Failure>) -> Result<T, Failure> {
    match APP.with_borrow(|app| (work(app), app.library.was_missed())) {
        (result, false) => result,
        (_, true) => with_library(work).await,
    }
}

async fn open_files() -> Result<Rc<OpfsSAHPoolUtil>, Failure> {
    let started = Instant::now();
    loop {
        let error = match try_to_open_files().await {
            Ok(files) => return Ok(files),
            Err(error) => error,
        };
        let cause = error.to_string();
        let code = if cause.contains("QuotaExceededError") {
            ErrorCode::DiskFull
        } else if !cause.contains("NoModificationAllowedError") && !cause.contains("InvalidStateError") {
            ErrorCode::Forbidden
        } else if started.elapsed() > PATIENCE {
            ErrorCode::Busy
        } else {
            page().pause(20).await;
            continue;
        };
        return Err(Failure::new(code, cause));
    }
}

async fn try_to_open_files() -> Result<Rc<OpfsSAHPoolUtil>, OpfsSAHError> {
    if let Some(files) = FILES_OF_BROWSER.with(|files| files.get().cloned()) {
        return files.resume().await.map(|()| files);
    }
    let settings = OpfsSAHPoolCfgBuilder::new().directory(FOLDER).initial_capacity(FILES).build();
    let installed = sahpool::install::<WasmOsCallback>(&settings, true).await?;
    Ok(FILES_OF_BROWSER.with(|files| files.get_or_init(|| installed.into()).clone()))
}
