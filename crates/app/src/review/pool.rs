//! Reviews a stream of games on several threads, and hands them on in their order.

use std::collections::VecDeque;
use std::sync::{Mutex, mpsc};
use std::thread;

use anyhow::Context;
use riverrook_coach::{Review, Settings};
use riverrook_records::AnyRecord;

/// How many games for each worker may be read before the first of them is written, so that a long one idles nobody.
const READ_AHEAD: usize = 16;

/// A number of plies more.
#[derive(Clone, Copy, Debug)]
pub enum Progress {
    Read(usize),
    Judged(usize),
}

/// A fault in the input ends the run after the games before it. A stop hands on the games that were begun.
pub fn review_all(
    games: impl Iterator<Item = anyhow::Result<AnyRecord>>,
    settings: &Settings,
    progress: &(impl Fn(Progress) + Sync),
    write: impl FnMut(&Review) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let mut fault = None;
    let sound_games = games.map_while(|game| game.map_err(|error| fault = Some(error)).ok()).fuse();
    let reviews = sound_games.map(Review::new).inspect(|review| progress(Progress::Read(review.progress().1)));
    if cfg!(target_family = "wasm") {
        in_turn(reviews, settings, progress, write)?;
    } else {
        on_threads(reviews, settings, progress, write)?;
    }
    fault.map_or(Ok(()), Err)
}

fn in_turn(
    reviews: impl Iterator<Item = Review>,
    settings: &Settings,
    progress: &impl Fn(Progress),
    mut write: impl FnMut(&Review) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    for review in reviews.take_while(|_| !settings.signals.is_stopped()) {
        write(&finish(review, settings, progress))?;
    }
    Ok(())
}

fn on_threads(
    mut reviews: impl Iterator<Item = Review>,
    settings: &Settings,
    progress: &(impl Fn(Progress) + Sync),
    mut write: impl FnMut(&Review) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    // With fewer games than threads, the positions of each game are shared out too.
    let first = Vec::from_iter(reviews.by_ref().take(settings.threads));
    let workers = first.len();
    let settings = &Settings { threads: settings.threads.div_ceil(workers.max(1)), ..settings.clone() };
    let signals = &settings.signals;

    let (jobs, queue) = mpsc::channel::<(Review, mpsc::Sender<Review>)>();
    let queue = Mutex::new(queue);
    let next_job = || queue.lock().ok()?.recv().ok();
    thread::scope(|scope| {
        // However this closure ends, dropping the sender sends the workers home.
        let jobs = jobs;
        for _ in 0..workers {
            let work = || {
                while let Some((review, done)) = next_job() {
                    done.send(finish(review, settings, progress)).ok();
                }
            };
            thread::Builder::new().spawn_scoped(scope, work).context("cannot start so many threads")?;
        }
        let mut started = first.into_iter().chain(reviews).take_while(|_| !signals.is_stopped()).map(|review| {
            let (done, result) = mpsc::channel();
            jobs.send((review, done)).expect("the queue outlives the workers");
            result
        });
        let mut pending = VecDeque::from_iter(started.by_ref().take(READ_AHEAD * workers));
        while let Some(result) = pending.pop_front() {
            let review = result.recv().expect("a review does not panic");
            let was_begun = review.progress().0 > 0 || !signals.is_stopped();
            if was_begun && let Err(error) = write(&review) {
                signals.stop();
                return Err(error);
            }
            pending.extend(started.next());
        }
        Ok(())
    })
}

fn finish(mut review: Review, settings: &Settings, progress: impl Fn(Progress)) -> Review {
    let (mut counted, mut goes_on) = (0, !settings.signals.is_stopped());
    while goes_on {
        goes_on = review.advance(settings);
        let judged = review.progress().0.max(counted);
        progress(Progress::Judged(judged - counted));
        counted = judged;
    }
    review
}
