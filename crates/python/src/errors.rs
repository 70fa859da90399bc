//! Rust's errors as the exceptions of `riverrook.errors`, and the checks of arguments that raise them.

use std::fmt::Display;
use std::io;
use std::ops::RangeInclusive;
use std::path::Path;
use std::str::FromStr;

use pyo3::import_exception;
use pyo3::prelude::*;
use riverrook_app::api::{ErrorCode, Failure};
use riverrook_engine::NetworkError;
use riverrook_lab::{ChoiceError, TablesError};
use riverrook_rules::{GameKind, MoveError, Notation, PositionError};

import_exception!(riverrook.errors, AmbiguousMoveError);
import_exception!(riverrook.errors, ArgumentError);
import_exception!(riverrook.errors, EngineError);
import_exception!(riverrook.errors, EvaluationError);
import_exception!(riverrook.errors, IllegalMoveError);
import_exception!(riverrook.errors, InvalidMoveError);
import_exception!(riverrook.errors, InvalidPositionError);
import_exception!(riverrook.errors, LibraryError);
import_exception!(riverrook.errors, NoMoveError);
import_exception!(riverrook.errors, RecordError);

pub fn bad_argument(why: impl Display) -> PyErr {
    ArgumentError::new_err(why.to_string())
}

/// The `OSError` that Python's own `open` would raise.
pub fn unreadable(path: &Path, error: &io::Error) -> PyErr {
    io::Error::new(error.kind(), format!("{}: {error}", path.display())).into()
}

/// A file that holds something else raises `FileExistsError`.
pub fn unwritable(error: riverrook_files::Error) -> PyErr {
    let kind = match &error {
        riverrook_files::Error::Io { cause, .. } => cause.kind(),
        _ => io::ErrorKind::AlreadyExists,
    };
    io::Error::new(kind, error.to_string()).into()
}

pub fn bad_evaluation(error: ChoiceError) -> PyErr {
    match error {
        ChoiceError::TablesFile { path, error: TablesError::Io(error) }
        | ChoiceError::Network { path, error: NetworkError::Unreadable(error) } => unreadable(&path, &error),
        _ => bad_argument(error),
    }
}

pub fn bad_network(path: &Path, error: NetworkError) -> PyErr {
    bad_evaluation(ChoiceError::Network { path: path.into(), error })
}

/// What the library refuses, or fails at.
pub fn refused(failure: impl Into<Failure>) -> PyErr {
    match failure.into() {
        failure @ Failure { code: ErrorCode::BadRequest | ErrorCode::BadPosition, .. } => bad_argument(failure),
        Failure { code: ErrorCode::EngineFailed, error, .. } => EngineError::new_err(error),
        failure => LibraryError::new_err(failure.error),
    }
}

pub fn bad_record(why: impl Display) -> PyErr {
    RecordError::new_err(why.to_string())
}

pub fn bad_position(error: &PositionError) -> PyErr {
    InvalidPositionError::new_err((error.to_string(), faults(error)))
}

pub fn faults(error: &PositionError) -> Vec<String> {
    error.faults.iter().map(|fault| fault.describe(error.game)).collect()
}

pub fn bad_move(error: MoveError) -> PyErr {
    let arguments = (error.to_string(), error.candidates().to_vec());
    match error {
        MoveError::Unreadable { .. } => InvalidMoveError::new_err(arguments),
        MoveError::Illegal { .. } => IllegalMoveError::new_err(arguments),
        MoveError::Ambiguous { .. } => AmbiguousMoveError::new_err(arguments),
    }
}

/// Reads the name of a game, a format or the like, as the commands read it.
pub fn named<T: FromStr<Err: Display>>(name: &str) -> PyResult<T> {
    name.parse().map_err(bad_argument)
}

pub fn named_if_given<T: FromStr<Err: Display>>(name: Option<&str>) -> PyResult<Option<T>> {
    name.map(named).transpose()
}

/// The named notation if it suits the game, or the game's default if there is no name.
pub fn notation_for(game: GameKind, name: Option<&str>) -> PyResult<Notation> {
    Notation::choose(named_if_given(name)?, game).map_err(bad_argument)
}

/// Checks a whole number, which Python does not keep from being negative.
pub fn within<T: TryFrom<i128> + PartialOrd + Display>(
    name: &str,
    value: i128,
    range: RangeInclusive<T>,
) -> PyResult<T> {
    let number = T::try_from(value).ok().filter(|number| range.contains(number));
    number.ok_or_else(|| bad_argument(format!("{name} must be from {} to {}, not {value}", range.start(), range.end())))
}

pub fn within_if_given<T: TryFrom<i128> + PartialOrd + Display>(
    name: &str,
    value: Option<i128>,
    range: RangeInclusive<T>,
) -> PyResult<Option<T>> {
    value.map(|value| within(name, value, range)).transpose()
}
