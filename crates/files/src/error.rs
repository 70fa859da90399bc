//! Why a file was not written.

use std::io;
use std::path::{Path, PathBuf};

use crate::Kind;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot write {}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error("{} holds {found}, not {wanted}, so it is left as it is: name another file, or delete it", path.display())]
    OtherKind { path: PathBuf, found: Kind, wanted: Kind },
    #[error("there is nothing to write, so {} is left as it is", .0.display())]
    Empty(PathBuf),
    #[error("another program has changed {}, so the result is in {}", path.display(), kept.display())]
    Changed { path: PathBuf, kept: PathBuf },
    #[error(
        "{0} is not in UTF-8, as new games would be: convert it first, with `riverrook convert {0} --encoding NAME -o {0}`"
    )]
    NotUtf8(String),
    #[error("{} has changed since the job stopped: move it away, and the job writes its games anew", .0.display())]
    NotTheLog(PathBuf),
}

impl Error {
    /// For `map_err`: names the file that an I/O error is about.
    pub(crate) fn io(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Io { path: path.into(), cause }
    }
}
