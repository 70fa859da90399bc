//! Records from and to bytes. Python opens the files that are read.

use std::io::{self, Cursor, Read};

use parking_lot::Mutex;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};
use riverrook_app::api::{ErrorCode, Failure};
use riverrook_app::records::{Export, WriteOptions, kind_of};
use riverrook_records::{self as records, Format, ReadError, ReadOptions};

use super::Record;
use crate::errors::{bad_argument, bad_record, named, named_if_given, unwritable, within_if_given};

/// Yields each game of a file, or `None` if nothing of it could be kept, with its warnings.
#[pyclass(module = "riverrook._native", frozen)]
#[derive(Debug)]
pub struct Reader(Mutex<records::Reader<Chunks>>, ReadOptions);

impl Reader {
    /// What the constructor's keywords stand for.
    pub fn options<'py>(py: Python<'py>, keywords: Option<&Bound<'py, PyDict>>) -> PyResult<ReadOptions> {
        Ok(py.get_type::<Self>().call((py.None(),), keywords)?.cast_into::<Self>()?.get().1.clone())
    }
}

#[pymethods]
impl Reader {
    /// `read` gives the next bytes, and none at the end.
    #[new]
    #[pyo3(signature = (
        read, *, format=None, encoding=None, game=None, notation=None, letters=None, ranks=None, fen=None, chess960=false
    ))]
    #[expect(clippy::too_many_arguments, reason = "these are Python's keywords")]
    fn new(
        read: Py<PyAny>,
        format: Option<&str>,
        encoding: Option<&str>,
        game: Option<&str>,
        notation: Option<&str>,
        letters: Option<&str>,
        ranks: Option<i128>,
        fen: Option<String>,
        chess960: bool,
    ) -> PyResult<Self> {
        let options = ReadOptions {
            format: named_if_given(format)?,
            encoding: named_if_given(encoding)?,
            game: named_if_given(game)?,
            notation: named_if_given(notation)?,
            language: named_if_given(letters)?,
            ranks_from_one: within_if_given("ranks", ranks, 0..=1)?.map(|first| first == 1),
            chess960,
            fen,
        };
        Ok(Self(
            Mutex::new(records::Reader::new(Chunks { read, pending: Cursor::default() }, options.clone())),
            options,
        ))
    }

    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<(Option<Record>, Vec<String>)>> {
        match py.detach(|| self.0.lock().next()).transpose() {
            Ok(entry) => {
                Ok(entry
                    .map(|entry| (entry.record.map(Record), entry.warnings.iter().map(ToString::to_string).collect())))
            }
            Err(ReadError::Io(error)) => Err(error.into()),
            Err(error) => Err(bad_record(error)),
        }
    }
}

struct Chunks {
    read: Py<PyAny>,
    pending: Cursor<Vec<u8>>,
}

impl Read for Chunks {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.pending.position() == self.pending.get_ref().len() as u64 {
            let chunk =
                Python::attach(|py| PyResult::Ok(self.read.bind(py).call0()?.cast::<PyBytes>()?.as_bytes().to_vec()));
            self.pending = Cursor::new(chunk.map_err(io::Error::other)?);
        }
        self.pending.read(buffer)
    }
}

/// A whole file, and what its format could not hold. A game that would be left out is an error.
#[pyfunction]
pub fn write_records(
    records: &Bound<'_, PyAny>,
    format: &str,
    notation: Option<&str>,
    encoding: Option<&str>,
) -> PyResult<(Vec<u8>, Vec<String>)> {
    let refusal = |failure: Failure| match failure.code {
        ErrorCode::BadRecord => bad_record(failure),
        _ => bad_argument(failure),
    };
    let options = WriteOptions::new(named(format)?, named_if_given(notation)?, named_if_given(encoding)?);
    let (mut export, mut warnings) = (Export::new(options.map_err(refusal)?), Vec::new());
    for (number, record) in (1..).zip(records.try_iter()?) {
        let record: PyRef<Record> = record?.extract()?;
        let losses = export.add(&record.0).map_err(refusal)?;
        warnings.extend(losses.iter().map(|loss| format!("game {number}: {loss}")));
    }
    Ok((export.finish().map_err(refusal)?, warnings))
}

/// Keeps what [`write_records`] gave, by the same rules as the commands.
#[pyfunction]
pub fn write_file(path: std::path::PathBuf, format: &str, content: &[u8]) -> PyResult<()> {
    riverrook_files::write(&path, kind_of(named(format)?), content).map_err(unwritable)
}

/// The format that a file's extension stands for.
#[pyfunction]
pub fn format_of(path: std::path::PathBuf) -> Option<&'static str> {
    Format::of_path(&path).map(Format::name)
}
