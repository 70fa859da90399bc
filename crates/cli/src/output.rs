//! Standard output for commands. Write with `writeln!` and `?`, never `println!`, so that a closed pipe ends the
//! command quietly.

use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use serde::Serialize;

/// Standard output, with colour codes removed where they would not show.
pub fn stdout() -> impl Write {
    anstream::stdout()
}

/// Whether standard output shows colours.
pub fn is_colored() -> bool {
    AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

/// A line on standard error, whose being closed is no reason to give up the work.
pub fn say(line: &str) {
    io::stderr().write_all(format!("{line}\n").as_bytes()).ok();
}

pub fn warn(message: &str) {
    say(&format!("warning: {message}"));
}

/// Prints one JSON document.
pub fn json(value: &impl Serialize) -> anyhow::Result<()> {
    Ok(writeln!(io::stdout(), "{}", serde_json::to_string(value)?)?)
}

pub(crate) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.chain().any(|cause| match cause.downcast_ref() {
        Some(riverrook_files::Error::Io { cause, .. }) => cause.kind() == io::ErrorKind::BrokenPipe,
        _ => cause.downcast_ref::<io::Error>().is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe),
    })
}
