use std::path::{Path, PathBuf};

use riverrook_records::ReadError;
use rusqlite::ErrorCode;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("there is no game {0}")]
    NotFound(i64),
    #[error("there is no puzzle {0}")]
    NoPuzzle(i64),
    #[error("there is no exercise {0}")]
    NoExercise(i64),
    #[error("there is no deck {0}")]
    NoDeck(i64),
    #[error("there is no collection {0}")]
    NoCollection(String),
    #[error("game {id} has no version {version}")]
    NoVersion { id: i64, version: i64 },
    #[error("there is a collection {0:?} there already")]
    NameTaken(String),
    /// A change that makes no sense.
    #[error("{0}")]
    Refused(String),
    #[error("game {0} has changed since it was read")]
    Stale(i64),
    #[error("one visitor is limited to {0} games; delete some to make room")]
    TooManyGames(u64),
    #[error("{0}")]
    OverQuota(String),
    #[error(transparent)]
    Input(#[from] ReadError),
    #[error("the stored record of game {id} cannot be read: {cause}")]
    Unreadable { id: i64, cause: String },
    #[error("cannot make the folder {}: {cause}", path.display())]
    Folder { path: PathBuf, cause: String },
    #[error("{} is not a Riverrook library, or its header is damaged; it has been left as it is", path.display())]
    Foreign { path: PathBuf },
    #[error("the library {} is damaged ({cause}); nothing will be written to it", path.display())]
    Damaged { path: PathBuf, cause: String },
    #[error(
        "the library {} is from a newer Riverrook (format {version}; this one reads up to {supported}); it has been \
         left as it is",
        path.display()
    )]
    Newer { path: PathBuf, version: usize, supported: usize },
    #[error("the disk that holds {} is full; what was saved before is safe", path.display())]
    DiskFull { path: PathBuf },
    #[error("cannot use the library {}: {cause}", path.display())]
    Storage { path: PathBuf, cause: String },
    #[error("the library is not open")]
    Absent,
    /// Becomes one of the above before it leaves this crate.
    #[error(transparent)]
    Sqlite(#[from] rusqlite::Error),
}

impl Error {
    /// Says what an error of SQLite's means for the library at `path`.
    pub(crate) fn explain(self, path: &Path) -> Self {
        let Self::Sqlite(error) = self else { return self };
        let (path, cause) = (path.to_owned(), error.to_string());
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase) => Self::Foreign { path },
            Some(ErrorCode::DatabaseCorrupt) => Self::Damaged { path, cause },
            Some(ErrorCode::DiskFull) => Self::DiskFull { path },
            // A browser that is out of room may just write less than it was given.
            Some(ErrorCode::SystemIoFailure) if cfg!(target_family = "wasm") => Self::DiskFull { path },
            Some(ErrorCode::SystemIoFailure) => Self::Storage { path, cause: format!("{cause}; is the disk full?") },
            _ => Self::Storage { path, cause },
        }
    }
}
