//! The library as one file.

use riverrook_app::api::{ErrorCode, Failure};
use riverrook_app::library::GameQuery;
use riverrook_library::{Error, FILE_NAME, Library};
use sqlite_wasm_rs::vfs::VfsFilesManager;
use sqlite_wasm_rs::vfs::transfer::DbTransfer;
use wasm_bindgen::prelude::*;

use crate::HOME;
use crate::page::Refusal;
use crate::storage::{Loan, with_library};

/// Opens the library, making it if need be, and looks for damage.
#[wasm_bindgen]
pub async fn check() -> Result<(), Refusal> {
    Ok(with_library(|app| Ok(app.library.check()?)).await?)
}

/// Hands the page a copy to keep in memory.
#[wasm_bindgen(js_name = moveToMemory)]
pub async fn move_to_memory() -> Result<(), Refusal> {
    let mut loan = Loan::take().await?;
    loan.to_keep = Some(loan.open()?.to_file()?);
    Ok(())
}

/// A library that cannot be opened is given as it is, so that what it holds can be rescued.
#[wasm_bindgen(js_name = backUp)]
pub async fn back_up() -> Result<Vec<u8>, Refusal> {
    let mut loan = Loan::take().await?;
    match (loan.open().and_then(|library| library.to_file()), &loan.files) {
        (Err(_), Some(files)) => Ok(files.export_db(FILE_NAME).map_err(storage_failure)?),
        (file, _) => Ok(file?),
    }
}

/// The number of games that a restore of `file` would give.
#[wasm_bindgen(js_name = countGames)]
pub fn count_games(file: Vec<u8>) -> Result<f64, Refusal> {
    Ok(GameQuery { limit: Some(1), ..GameQuery::default() }.page(&read(file)?, HOME)?.total as f64)
}

#[wasm_bindgen]
pub async fn restore(file: Vec<u8>) -> Result<(), Refusal> {
    let (backup, mut loan) = (read(file)?, Loan::take().await?);
    let Some(files) = loan.files.clone() else {
        loan.to_keep = Some(backup.to_file()?);
        return Ok(());
    };
    let present = match loan.open() {
        Err(Error::Damaged { .. } | Error::Foreign { .. } | Error::Newer { .. }) => {
            files.clear().map_err(storage_failure)?;
            loan.open()
        }
        opened => opened,
    };
    Ok(present?.replace_with(&backup)?)
}

fn read(file: Vec<u8>) -> Result<Library, Failure> {
    Library::from_backup(file).map_err(|error| Failure::new(ErrorCode::BadRecord, error))
}

fn storage_failure(cause: impl std::fmt::Display) -> Failure {
    Failure::new(ErrorCode::Storage, cause)
}
