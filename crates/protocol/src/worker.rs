//! The thread that does the engine's work, one job after another.

use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};

type Job = Box<dyn FnOnce() + Send>;

pub struct Worker {
    jobs: Sender<Job>,
    thread: JoinHandle<()>,
}

impl Worker {
    pub fn start() -> Self {
        let (jobs, queue) = mpsc::channel::<Job>();
        Self { jobs, thread: thread::spawn(|| queue.into_iter().for_each(|job| job())) }
    }

    pub fn queue(&self, job: impl FnOnce() + Send + 'static) {
        self.jobs.send(Box::new(job)).expect("the worker runs until it is told to finish");
    }

    /// Waits for the jobs queued so far.
    pub fn catch_up(&self) {
        let (done, wait) = mpsc::channel::<()>();
        self.queue(|| drop(done));
        let _ = wait.recv();
    }

    /// Wakes a job that is waiting for a signal to change.
    pub fn wake(&self) {
        self.thread.thread().unpark();
    }

    pub fn finish(self) {
        drop(self.jobs);
        self.thread.join().expect("jobs do not panic");
    }
}
