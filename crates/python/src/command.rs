//! The program behind the package's commands.

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use pyo3::prelude::*;

use crate::errors::named;

/// Runs the whole program as its `main` would, and gives the exit status. A process may do this once.
#[pyfunction]
pub fn run_command(py: Python<'_>, arguments: Vec<OsString>, game: &str) -> PyResult<u8> {
    let game = named(game)?;
    let status = py.detach(|| riverrook_cli::run(arguments.into_iter(), game));
    // Rust's runtime does this at the end of a program, and Python's knows nothing of the buffer.
    io::stdout().flush().ok();
    Ok(u8::from(status != ExitCode::SUCCESS))
}
