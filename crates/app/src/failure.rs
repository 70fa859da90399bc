//! Turns every kind of error into the API's one shape.

use std::fmt::Display;

use riverrook_lab::{ChoiceError, TablesError};
use riverrook_library::Error as LibraryError;
use riverrook_records::{Limit, ReadError};
use riverrook_rules::notation::LineError;
use riverrook_rules::{FaultReport, FenError, GameKind, MoveError, PositionError};

wire! {
    /// The body of every 4xx and 5xx answer.
    #[derive(derive_more::Display)]
    #[display("{error}")]
    #[ts(optional_fields)]
    pub struct Failure {
        /// The cause, in English.
        pub error: String,
        pub code: ErrorCode,
        /// With `bad-position`: everything that is wrong with it.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub faults: Option<Vec<FaultReport>>,
        /// With `ambiguous-move` and `illegal-move`: legal moves that may have been meant.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub candidates: Option<Vec<String>>,
        /// With the same codes: the text that was refused.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub r#move: Option<String>,
        /// The line of a table file that cannot be read, from 1.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub line: Option<u32>,
    }

    /// The kind of a failure. Later versions may add codes.
    #[derive(Copy, Eq)]
    #[serde(rename_all = "kebab-case")]
    pub enum ErrorCode {
        BadRequest,
        BadPosition,
        IllegalMove,
        AmbiguousMove,
        BadRecord,
        Forbidden,
        NotFound,
        MethodNotAllowed,
        Stale,
        NameTaken,
        NotYourTurn,
        GameOver,
        NothingToTakeBack,
        DrawDeclined,
        TooLarge,
        TooManyGames,
        TooManyRequests,
        Busy,
        EngineFailed,
        DiskFull,
        StorageLimit,
        Storage,
        Internal,
    }
}

impl Failure {
    pub fn new(code: ErrorCode, cause: impl Display) -> Self {
        Self { error: cause.to_string(), code, faults: None, candidates: None, r#move: None, line: None }
    }

    pub fn bad_request(cause: impl Display) -> Self {
        Self::new(ErrorCode::BadRequest, cause)
    }

    pub fn internal(cause: impl Display) -> Self {
        Self::logged(ErrorCode::Internal, "the server has met a fault of its own; its log has the details", cause)
    }

    /// Gives a `summary`, and logs a `cause` that is not for every visitor. A browser has no log, and no other visitor.
    pub(crate) fn logged(code: ErrorCode, summary: &str, cause: impl Display) -> Self {
        if cfg!(target_family = "wasm") {
            return Self::new(code, cause);
        }
        tracing::error!("{cause}");
        Self::new(code, summary)
    }

    pub fn bad_fen(error: FenError, game: GameKind) -> Self {
        let mut failure = Self::from(error.in_game(game));
        if let Some([fault]) = failure.faults.as_deref_mut() {
            fault.syntax = Some(error);
        }
        failure
    }

    /// Says where in the request the fault lies.
    pub fn at(self, place: impl Display) -> Self {
        Self { error: format!("{place}: {}", self.error), ..self }
    }
}

impl std::error::Error for Failure {}

impl From<PositionError> for Failure {
    fn from(error: PositionError) -> Self {
        let faults = error.faults.iter().map(|fault| fault.report(error.game)).collect();
        Self { faults: Some(faults), ..Self::new(ErrorCode::BadPosition, error) }
    }
}

impl From<MoveError> for Failure {
    fn from(error: MoveError) -> Self {
        let is_ambiguous = matches!(error, MoveError::Ambiguous { .. });
        let code = if is_ambiguous { ErrorCode::AmbiguousMove } else { ErrorCode::IllegalMove };
        let (candidates, r#move) = (Some(error.candidates().to_vec()), Some(error.text().to_owned()));
        Self { candidates, r#move, ..Self::new(code, error) }
    }
}

impl From<LineError> for Failure {
    fn from(line: LineError) -> Self {
        Self { error: line.to_string(), ..line.error.into() }
    }
}

impl From<ChoiceError> for Failure {
    fn from(error: ChoiceError) -> Self {
        match error {
            ChoiceError::TablesText(TablesError::Line { line, .. }) => {
                Self { line: Some(line as u32), ..Self::bad_request(error) }
            }
            _ => Self::bad_request(error),
        }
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
        let logged = |code, summary| Self::logged(code, summary, &error);
        match error {
            LibraryError::NotFound(_)
            | LibraryError::NoPuzzle(_)
            | LibraryError::NoExercise(_)
            | LibraryError::NoDeck(_)
            | LibraryError::NoCollection(_)
            | LibraryError::NoVersion { .. } => Self::new(ErrorCode::NotFound, error),
            LibraryError::NameTaken(_) => Self::new(ErrorCode::NameTaken, error),
            LibraryError::Refused(_) => Self::bad_request(error),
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
            LibraryError::Absent => Self::new(ErrorCode::Storage, error),
            LibraryError::Folder { .. } | LibraryError::Storage { .. } | LibraryError::Sqlite(_) => {
                logged(ErrorCode::Storage, "the library cannot be used, as when its disk is full; see the server's log")
            }
        }
    }
}
