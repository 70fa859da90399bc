//! Searching the library, and moving games into and out of it.

pub mod collections;
mod entries;
mod explorer;
mod folder;
mod import;
mod query;
mod upload;

use std::io::Write;
use std::path::Path;

use anyhow::{Context, ensure};
pub use entries::{Entry, NewEntry, RevertRequest, SaveRequest, unchanged};
pub use explorer::{Exploration, ExploredGame, ExploredMove, ExplorerRequest, explore};
pub use import::{FilesReport, ImportEvent, Skipped, import_files};
pub(crate) use query::page_size;
pub use query::{GameQuery, read_position};
use riverrook_files::{Kind, Output};
use riverrook_library::{FILE_NAME, Library, Owner};
pub use upload::{ImportQuery, ImportReport, Upload};

use crate::App;
use crate::api::Failure;

/// An export holds this many games in memory at a time.
pub const GAMES_A_CHUNK: usize = 64;

/// Opens the library in `folder` without making one.
pub fn open_existing(folder: &Path) -> anyhow::Result<Library> {
    // Where it cannot be told whether the file exists, opening it gives the cause.
    let exists = folder.join(FILE_NAME).try_exists().unwrap_or(true);
    ensure!(exists, "there is no library in {}: playing or importing a game makes one", folder.display());
    Ok(Library::open(folder)?)
}

/// Deletes a game. It can be restored for thirty days.
pub fn delete(app: &App, owner: &Owner, id: i64) -> Result<(), Failure> {
    Ok(app.library.delete(owner, &[id]).map(|()| app.followers.announce_change(id))?)
}

pub fn restore(app: &App, owner: &Owner, id: i64) -> Result<(), Failure> {
    Ok(app.library.restore(owner, &[id]).map(|()| app.followers.announce_change(id))?)
}

/// Writes games as one PGN file.
pub fn export(library: &Library, owner: &Owner, ids: &[i64], mut output: impl Write) -> anyhow::Result<()> {
    for chunk in ids.chunks(GAMES_A_CHUNK) {
        output.write_all(library.pgn(owner, chunk)?.as_bytes())?;
    }
    Ok(output.flush()?)
}

pub fn export_to_file(library: &Library, owner: &Owner, ids: &[i64], path: &Path) -> anyhow::Result<()> {
    let mut file = Output::create(path, Kind::Pgn)?;
    export(library, owner, ids, &mut file).with_context(|| format!("cannot export to {}", path.display()))?;
    Ok(file.commit()?)
}
