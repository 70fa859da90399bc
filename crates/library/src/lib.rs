//! Saved games in SQLite.
//!
//! A game is stored as its PGN, beside what a search needs to know of it. Every change is one transaction that is on
//! disk when the call returns, and any number of threads and processes may share a library.
//!
//! This crate is internal to Riverrook: its interface may change in any release. Its file format does not.
#![forbid(unsafe_code)]

mod alone;
mod catalogue;
mod collections;
mod database;
mod date;
mod digests;
mod early_games;
mod error;
mod explorer;
mod filter;
mod fold;
mod games;
mod import;
mod moving;
mod natural;
mod order;
mod players;
mod positions;
mod puzzles;
mod quota;
mod reindex;
mod reviews;
mod row;
mod search;
mod sessions;
mod summary;
pub mod training;
mod tree;
mod versions;

use std::fs::DirBuilder;
use std::path::Path;
use std::sync::Arc;

pub use collections::Collection;
use database::Database;
pub use date::Date;
pub use digests::Studied;
pub use error::{Error, Result};
pub use explorer::{Explored, Tally};
pub use filter::Filter;
pub use games::Stored;
pub use import::{BATCH_GAMES, Bookmark, Imported, Importer, Origin};
pub use moving::{FormerPlaces, Membership};
pub use natural::compare_names;
pub use order::{Order, Sort};
pub use players::PlayerName;
pub use puzzles::{Puzzles, SavedPuzzle};
pub use quota::Quota;
pub use reviews::SavedReview;
pub use search::{GameList, Neighbours, Page};
pub use summary::{GameSummary, Opening};
pub use versions::Version;

/// The name of the library's file in its folder.
pub const FILE_NAME: &str = "library.sqlite";

#[derive(Debug)]
pub struct Library {
    database: Database,
}

impl Library {
    /// Opens the library in `folder`, making both if need be. A file that is damaged, or from a later release, or not a
    /// library at all, is refused and left as it is.
    pub fn open(folder: &Path) -> Result<Self> {
        let mut builder = DirBuilder::new();
        // A public server's library holds its visitors' cookies.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder
            .recursive(true)
            .create(folder)
            .map_err(|error| Error::Folder { path: folder.into(), cause: error.to_string() })?;
        Ok(Self { database: Database::open(&folder.join(FILE_NAME))? })
    }
}

/// Whose games a call sees. To one owner, another's games do not exist.
#[derive(Clone, Debug)]
pub struct Owner {
    name: String,
    most_games: Option<u64>,
    quota: Option<Arc<dyn Quota>>,
}

impl Owner {
    /// The user of this computer.
    pub const fn home() -> Self {
        Self { name: String::new(), most_games: None, quota: None }
    }

    /// A visitor to a public server, known by a secret `token`.
    pub fn visitor(token: &str, most_games: u64) -> Self {
        assert!(!token.is_empty(), "the empty name is the home user's");
        Self { name: token.into(), most_games: Some(most_games), quota: None }
    }

    pub fn with_quota(self, quota: Arc<dyn Quota>) -> Self {
        Self { quota: Some(quota), ..self }
    }
}
