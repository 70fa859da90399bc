//! Ctrl-C and SIGTERM, for commands that have finished work to keep.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use riverrook_engine::Signals;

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
    #[cfg(unix)]
    interrupt_on_termination()?;
    Ok(&INTERRUPTED)
}

/// Signals that Ctrl-C stops.
pub fn stop_signals() -> anyhow::Result<Signals> {
    let signals = Signals::default();
    let handle = signals.clone();
    catch(move || handle.stop())?;
    Ok(signals)
}

/// `ctrlc` can catch SIGTERM only along with SIGHUP, which would undo `nohup`.
#[cfg(unix)]
fn interrupt_on_termination() -> std::io::Result<()> {
    use signal_hook::consts::{SIGINT, SIGTERM};
    use signal_hook::low_level::{emulate_default_handler, raise};

    /// Nobody sends a second signal to a command that is stuck waiting for its input.
    const GRACE: Duration = Duration::from_secs(5);

    let mut terminations = signal_hook::iterator::Signals::new([SIGTERM])?;
    std::thread::spawn(move || {
        terminations.forever().next();
        if raise(SIGINT).is_ok() {
            std::thread::sleep(GRACE);
        }
        emulate_default_handler(SIGTERM)
    });
    Ok(())
}
