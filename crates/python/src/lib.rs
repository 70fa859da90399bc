//! `riverrook._native`, on which the Python package in `python/riverrook` is built.
//!
//! `Board` and `Engine` are public as they stand. Plain values, such as moves and scores, are Python classes that this
//! crate makes instances of. `python/riverrook/_native.pyi` gives the types of all that is exported here.
#![forbid(unsafe_code)]

mod arguments;
mod background;
mod board;
mod command;
mod engine;
mod errors;
mod lab;
mod library;
mod matches;
mod objects;
mod records;
mod review;
mod solve;
mod tournament;
mod training;

#[pyo3::pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        arguments::{locate, piece_of, split_move, symbol_of},
        board::Board,
        command::run_command,
        engine::Engine,
        lab::{lab_evaluate, lab_experiment, lab_search, lab_tree, lab_usual_depth},
        library::Library,
        matches::play_match,
        records::files::{Reader, format_of, write_file, write_records},
        records::{Node, Record},
        review::review_game,
        solve::solve_suite,
        tournament::{play_tournament, write_standings},
        training::Trainer,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        if let Ok(python) = module.py().import("sys")?.getattr("executable")?.extract() {
            riverrook_arena::set_embedding_python(python);
        }
        Ok(())
    }
}
