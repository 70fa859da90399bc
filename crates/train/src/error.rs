//! What can go wrong in training.

use std::io;
use std::path::{Path, PathBuf};

use riverrook_engine::{NetworkError, OutOfMemory};
use riverrook_rules::GameKind;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error("{} is not Riverrook training data", .0.display())]
    NotData(PathBuf),
    #[error("{} has format version {version}, which is newer than this program: upgrade Riverrook", path.display())]
    Version { path: PathBuf, version: u8 },
    #[error("{} holds {found} games, not {wanted}", path.display())]
    WrongGame { path: PathBuf, found: GameKind, wanted: GameKind },
    #[error("{} is damaged at byte {offset}; cut it to that length to keep the games before", path.display())]
    Damaged { path: PathBuf, offset: u64 },
    #[error(transparent)]
    Output(#[from] riverrook_files::Error),
    #[error("another program is writing to {}", .0.display())]
    Busy(PathBuf),
    #[error("{} belongs to a fit with other data or settings, or is damaged: delete it to start afresh", .0.display())]
    ForeignCheckpoint(PathBuf),
    #[error("the data has too few games to set some aside for validation: generate more")]
    TooLittleData,
    #[error("{} holds other files: a learning loop begins in an empty folder", .0.display())]
    NotALoop(PathBuf),
    #[error("{} is damaged: {cause}", path.display())]
    BadJournal { path: PathBuf, cause: serde_json::Error },
    #[error("{}: {cause}", path.display())]
    BadNetwork { path: PathBuf, cause: NetworkError },
    #[error(transparent)]
    Player(#[from] riverrook_arena::StartError),
    #[error(
        "{games} finished games show no odds: it takes {fewest} or more, with wins and draws, played by this network"
    )]
    NoOdds { games: usize, fewest: usize },
    #[error("{0}")]
    Settings(String),
    #[error(transparent)]
    Network(#[from] NetworkError),
    #[error(transparent)]
    Memory(#[from] OutOfMemory),
    #[error(transparent)]
    Gpu(#[from] riverrook_gpu::Error),
}

impl Error {
    /// For `map_err`: names the file that an I/O error is about.
    pub(crate) fn io(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Io { path: path.into(), cause }
    }
}
