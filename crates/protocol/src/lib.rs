//! The UCI and UCCI engine protocols.
//!
//! The calling thread reads commands and never waits for a search, so `stop` and `isready` are always heard. Whatever
//! uses the engine is queued for one worker thread, which keeps it in order.
//!
//! This crate is internal to Riverrook: its interface may change in any release.
#![forbid(unsafe_code)]

mod genfens;
mod go;
mod lines;
mod options;
mod position;
mod report;
mod seat;
mod session;
#[cfg(feature = "spsa")]
mod spsa;
mod worker;

use std::io::{BufRead, Write};

use riverrook_rules::GameKind;

/// The protocol being spoken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Dialect {
    Uci,
    Ucci,
}

/// Answers commands until `quit` or the end of the input. It speaks UCI in `game` until told otherwise.
///
/// At the end of the input a search that has a limit is allowed to finish, so that a script can pipe commands in.
pub fn serve(mut input: impl BufRead, output: impl Write + Send + 'static, game: GameKind) {
    let mut session = session::Session::new(game, lines::Output::new(output));
    while let Some(line) = lines::read(&mut input) {
        match line {
            Ok(line) if session.execute(&line).is_break() => break,
            Ok(_) => {}
            Err(line) => session.refuse_overlong(&line.0),
        }
    }
    session.finish();
}
