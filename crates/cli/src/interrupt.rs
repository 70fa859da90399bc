//! Ctrl-C, for commands that have finished work to keep.

use std::sync::atomic::{AtomicBool, Ordering};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on the first Ctrl-C sets the returned flag and calls `also`. A second one ends the program.
/// A command calls this once.
pub fn catch(also: impl Fn() + Send + 'static) -> anyhow::Result<&'static AtomicBool> {
    ctrlc::set_handler(move || {
        if INTERRUPTED.swap(true, Ordering::Relaxed) {
            std::process::exit(130);
        }
        also();
    })?;
    Ok(&INTERRUPTED)
}
