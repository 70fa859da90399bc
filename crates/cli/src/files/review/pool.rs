//! Reviews a stream of games on several threads, and hands them on in their order.

use std::collections::VecDeque;
use std::sync::{Mutex, mpsc};
use std::thread;

use anyhow::Context;
use indicatif::ProgressBar;
use riverrook_coach::{Review, Settings};
use riverrook_records::AnyRecord;

/// How many games for each worker may be read before the first of them is written, so that a long one idles nobody.
const READ_AHEAD: usize = 16;

/// A fault in the input ends the run after the games before it.
pub fn review_all(
    games: impl Iterator<Item = anyhow::Result<AnyRecord>>,
    settings: &Settings,
    bar: &ProgressBar,
    mut write: impl FnMut(&Review) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let mut fault = None;
    let mut games = games.map_while(|game| game.map_err(|error| fault = Some(error)).ok()).fuse();
    // With fewer games than threads, the positions of each game are shared out too.
    let first = Vec::from_iter(games.by_ref().take(settings.threads));
    let workers = first.len();
    let settings = &Settings { threads: settings.threads.div_ceil(workers.max(1)), ..settings.clone() };

    let (jobs, queue) = mpsc::channel::<(Review, mpsc::Sender<Review>)>();
    let queue = Mutex::new(queue);
    let next_job = || queue.lock().ok()?.recv().ok();
    thread::scope(|scope| {
        // However this closure ends, dropping the sender sends the workers home.
        let jobs = jobs;
        for _ in 0..workers {
            let work = || {
                while let Some((review, done)) = next_job() {
                    done.send(finish(review, settings, bar)).ok();
                }
            };
            thread::Builder::new().spawn_scoped(scope, work).context("cannot start so many threads")?;
        }
        let mut started =
            first.into_iter().chain(games).take_while(|_| !settings.signals.is_stopped()).map(move |game| {
                let (review, (done, result)) = (Review::new(game), mpsc::channel());
                bar.inc_length(review.progress().1 as u64);
                jobs.send((review, done)).expect("the queue outlives the workers");
                result
            });
        let mut pending = VecDeque::from_iter(started.by_ref().take(READ_AHEAD * workers));
        while let Some(result) = pending.pop_front() {
            let review = result.recv().expect("a review does not panic");
            let was_begun = review.progress().0 > 0 || !settings.signals.is_stopped();
            was_begun.then(|| write(&review)).transpose().inspect_err(|_| settings.signals.stop())?;
            pending.extend(started.next());
        }
        anyhow::Ok(())
    })?;
    fault.map_or(Ok(()), Err)
}

fn finish(mut review: Review, settings: &Settings, bar: &ProgressBar) -> Review {
    let (mut counted, mut goes_on) = (0, !settings.signals.is_stopped());
    while goes_on {
        goes_on = review.advance(settings);
        let judged = review.progress().0.max(counted);
        bar.inc((judged - counted) as u64);
        counted = judged;
    }
    review
}
