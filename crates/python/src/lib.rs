//! `riverrook._native`, on which the Python package in `python/riverrook` is built.
#![forbid(unsafe_code)]

mod command;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::command::run_command;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
