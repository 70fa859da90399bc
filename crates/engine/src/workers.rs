//! Jobs shared among workers: on threads where there are any, and otherwise in turn.

use std::iter;
use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;

/// The number of threads that the machine runs at once.
pub fn all_cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Gives each job to the next free worker, and each result to `done`, on the calling thread, as it comes.
///
/// A worker retires when `work` gives no result. When `done` breaks, the jobs in progress are waited for and their
/// results dropped. A single worker needs no thread, and where no thread can be had, as in WebAssembly, the first
/// worker does all the jobs.
pub fn share_out<Worker: Send, Job, Done: Send, Break>(
    workers: Vec<Worker>,
    jobs: impl Iterator<Item = Job> + Send,
    work: impl Fn(&mut Worker, Job) -> Option<Done> + Sync,
    mut done: impl FnMut(Done) -> ControlFlow<Break>,
) -> ControlFlow<Break> {
    let has_threads = workers.len() > 1 && !cfg!(target_family = "wasm");
    let threads = if has_threads { workers.len() } else { 0 };
    let (workers, jobs) = (Mutex::new(workers.into_iter()), Mutex::new(jobs.fuse()));
    // Sets the next idle worker going.
    let results = || {
        let (mut worker, jobs, work) = (take(&workers), &jobs, &work);
        iter::from_fn(move || work(worker.as_mut()?, take(jobs)?))
    };
    thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        for _ in 0..threads {
            let sender = sender.clone();
            let send_results = move || results().all(|result| sender.send(result).is_ok());
            // A thread that the system refuses is done without.
            thread::Builder::new().spawn_scoped(scope, send_results).ok();
        }
        drop(sender);
        receiver.into_iter().try_for_each(&mut done)
    })?;
    results().try_for_each(done)
}

fn take<T>(queue: &Mutex<impl Iterator<Item = T>>) -> Option<T> {
    queue.lock().unwrap_or_else(PoisonError::into_inner).next()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_job_is_done_once_by_one_worker_or_several() {
        for count in [1, 3] {
            let mut squares = Vec::new();
            let collect = |square| {
                squares.push(square);
                ControlFlow::<()>::Continue(())
            };
            assert!(share_out(vec![(); count], 0..50, |(), job| Some(job * job), collect).is_continue());
            squares.sort_unstable();
            assert_eq!(squares, Vec::from_iter((0..50).map(|job| job * job)));
        }
    }

    #[test]
    fn a_break_ends_endless_jobs() {
        for count in [1, 3] {
            assert!(share_out(vec![(); count], 0_u64.., |(), job| Some(job), ControlFlow::Break).is_break());
        }
    }
}
