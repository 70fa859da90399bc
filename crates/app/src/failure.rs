//! Turns every kind of error into the API's one shape.

use std::fmt::{self, Display};

use riverrook_library::Error as LibraryError;
use riverrook_records::{Limit, ReadError};
use riverrook_rules::notation::LineError;
use riverrook_rules::{MoveError, PositionError};

use crate::api::{ErrorCode, Failure, Fault};

impl Failure {
    pub fn new(code: ErrorCode, cause: impl Display) -> Self {
        Self { error: cause.to_string(), code, faults: None, candidates: None }
    }

    pub fn bad_request(cause: impl Display) -> Self {
        Self::new(ErrorCode::BadRequest, cause)
    }

    pub fn internal(cause: impl Display) -> Self {
        tracing::error!("{cause}");
        Self::new(ErrorCode::Internal, "the server has met a fault of its own; its log has the details")
    }

    /// Says where in the request the fault lies.
    pub fn at(self, place: impl Display) -> Self {
        Self { error: format!("{place}: {}", self.error), ..self }
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.error)
    }
}

impl std::error::Error for Failure {}

impl From<PositionError> for Failure {
    fn from(error: PositionError) -> Self {
        let faults = error.faults.iter().map(|fault| Fault::new(fault, error.game)).collect();
        Self { faults: Some(faults), ..Self::new(ErrorCode::BadPosition, error) }
    }
}

impl From<MoveError> for Failure {
    fn from(error: MoveError) -> Self {
        let is_ambiguous = matches!(error, MoveError::Ambiguous { .. });
        let code = if is_ambiguous { ErrorCode::AmbiguousMove } else { ErrorCode::IllegalMove };
        Self { candidates: Some(error.candidates().to_vec()), ..Self::new(code, error) }
    }
}

impl From<LineError> for Failure {
    fn from(line: LineError) -> Self {
        Self { error: line.to_string(), ..line.error.into() }
    }
}

impl From<Limit> for Failure {
    fn from(limit: Limit) -> Self {
        Self::new(ErrorCode::TooLarge, limit)
    }
}

impl From<ReadError> for Failure {
    fn from(error: ReadError) -> Self {
        Self::new(ErrorCode::BadRecord, error)
    }
}

impl From<LibraryError> for Failure {
    fn from(error: LibraryError) -> Self {
        // These name the library's path, which is for the log and not for every visitor.
        let logged = |code, cause| {
            tracing::error!("{error}");
            Self::new(code, cause)
        };
        match error {
            LibraryError::NotFound(_) | LibraryError::NoPuzzle(_) => Self::new(ErrorCode::NotFound, error),
            LibraryError::Stale(_) => Self::new(ErrorCode::Stale, error),
            LibraryError::TooManyGames(_) => Self::new(ErrorCode::TooManyGames, error),
            LibraryError::OverQuota(_) => Self::new(ErrorCode::StorageLimit, error),
            LibraryError::Unreadable { .. } => Self::new(ErrorCode::Storage, error),
            LibraryError::Input(error) => error.into(),
            LibraryError::DiskFull { .. } => logged(ErrorCode::DiskFull, "the disk is full; what was saved is safe"),
            LibraryError::Damaged { .. } | LibraryError::Foreign { .. } => {
                logged(ErrorCode::Storage, "the library is damaged, and nothing more will be written to it")
            }
            LibraryError::Newer { .. } => logged(ErrorCode::Storage, "a newer Riverrook has upgraded the library"),
            LibraryError::Folder { .. } | LibraryError::Storage { .. } | LibraryError::Sqlite(_) => {
                logged(ErrorCode::Storage, "the library cannot be used, as when its disk is full; see the server's log")
            }
        }
    }
}
