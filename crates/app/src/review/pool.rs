//! Reviews a stream of games on several threads, and hands them on in their order.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use riverrook_coach::{Review, Settings};
use riverrook_engine::share_out;
use riverrook_records::AnyRecord;

/// A number of plies more.
#[derive(Clone, Copy, Debug)]
pub enum Progress {
    Read(usize),
    Judged(usize),
}

/// A fault in the input ends the run after the games before it. A stop hands on the games that were begun.
pub fn review_all(
    games: impl Iterator<Item = anyhow::Result<AnyRecord>> + Send,
    settings: &Settings,
    progress: &(impl Fn(Progress) + Sync),
    mut write: impl FnMut(&Review) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let (mut fault, signals) = (None, &settings.signals);
    let sound_games = games.map_while(|game| game.map_err(|error| fault = Some(error)).ok()).fuse();
    let mut reviews = sound_games.map(Review::new).inspect(|review| progress(Progress::Read(review.progress().1)));
    // With fewer games than threads, the positions of each game are shared out too.
    let first = Vec::from_iter(reviews.by_ref().take(settings.threads));
    let workers =
        vec![Settings { threads: settings.threads.div_ceil(first.len().max(1)), ..settings.clone() }; first.len()];
    let jobs = first.into_iter().chain(reviews).take_while(|_| !signals.is_stopped()).enumerate();
    let work = |settings: &mut Settings, (index, review)| Some((index, finish(review, settings, progress)));

    let (mut finished, mut due) = (BTreeMap::new(), 0);
    let written = share_out(workers, jobs, work, |(index, review)| {
        finished.insert(index, review);
        while let Some(review) = finished.remove(&due) {
            due += 1;
            let was_begun = review.progress().0 > 0 || !signals.is_stopped();
            if was_begun && let Err(error) = write(&review) {
                signals.stop();
                return ControlFlow::Break(error);
            }
        }
        ControlFlow::Continue(())
    });
    written.break_value().or(fault).map_or(Ok(()), Err)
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
