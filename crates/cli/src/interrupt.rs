//! Ctrl-C, for commands that have finished work to keep.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// A wrapper such as `timeout` passes on a signal that has come already. No hand is this quick.
const ECHO: Duration = Duration::from_millis(50);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on the first Ctrl-C sets the returned flag and calls `also`. A second one ends the program.
/// A command calls this once.
pub fn catch(also: impl Fn() + Send + 'static) -> anyhow::Result<&'static AtomicBool> {
    let mut first = None;
    ctrlc::set_handler(move || {
        if first.get_or_insert_with(Instant::now).elapsed() > ECHO {
            std::process::exit(130);
        } else if !INTERRUPTED.swap(true, Ordering::Relaxed) {
            also();
        }
    })?;
    Ok(&INTERRUPTED)
}
