//! Runs long work on a thread of its own, while the calling thread waits without the GIL and listens for Ctrl-C.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;
use std::{panic, thread};

use pyo3::prelude::*;
use riverrook_engine::Signals;

const POLL: Duration = Duration::from_millis(20);

type Errand = Box<dyn FnOnce(Python<'_>) -> PyResult<()> + Send>;

/// The calling thread, as the work sees it. The user's functions run there, where Ctrl-C and debuggers reach them.
#[derive(Clone, Debug)]
pub struct Caller(Sender<Errand>);

impl Caller {
    /// Waits for `errand` to be run. `None` means that it or another has raised, and that the work has been stopped.
    pub fn run<T: Send + 'static>(&self, errand: impl FnOnce(Python<'_>) -> PyResult<T> + Send + 'static) -> Option<T> {
        let (reply, answer) = mpsc::channel();
        self.0.send(Box::new(move |py| errand(py).map(|value| _ = reply.send(value)))).ok()?;
        answer.recv().ok()
    }
}

/// Gives the result of `work`. An exception, such as `KeyboardInterrupt`, stops its signals and is raised once it ends.
pub fn run<T: Send>(py: Python<'_>, work: impl FnOnce(&Signals, &Caller) -> T + Send) -> PyResult<T> {
    let signals = &Signals::default();
    py.detach(|| {
        thread::scope(|scope| {
            let (sender, errands) = mpsc::channel::<Errand>();
            let worker = thread::Builder::new().spawn_scoped(scope, move || work(signals, &Caller(sender)))?;
            let served = loop {
                let errand = match errands.recv_timeout(POLL) {
                    Err(RecvTimeoutError::Disconnected) => break Ok(()),
                    received => received.ok(),
                };
                let serve = |py: Python<'_>| py.check_signals().and_then(|()| errand.map_or(Ok(()), |run| run(py)));
                if let Err(exception) = Python::attach(serve) {
                    break Err(exception);
                }
            };
            signals.stop();
            drop(errands);
            let result = worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
            served.map(|()| result)
        })
    })
}
