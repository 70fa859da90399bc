//! Reviews a stream of games on several threads, and hands them on in their order.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use riverrook_coach::{Review, SearchError, Settings};
use riverrook_engine::share_out;
use riverrook_records::AnyRecord;

use super::Consultant;

/// A number of plies more.
#[derive(Clone, Copy, Debug)]
pub enum Progress {
    Read(usize),
    Judged(usize),
}

/// A fault in the input or of a consultant ends the run after the games before it. A stop hands on the games that were begun.
pub fn review_all(
    games: impl Iterator<Item = anyhow::Result<AnyRecord>> + Send,
    settings: &Settings,
    consultant: Option<&Consultant>,
    progress: &(impl Fn(Progress) + Sync),
    mut write: impl FnMut(&Review) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let (mut fault, signals) = (None, &settings.signals);
    let sound_games = games.map_while(|game| game.map_err(|error| fault = Some(error)).ok()).fuse();
    let mut reviews = sound_games.map(Review::new).inspect(|review| progress(Progress::Read(review.progress().1)));
    // With fewer games than threads, the positions of each game are shared out too.
    let first = Vec::from_iter(reviews.by_ref().take(settings.threads));
    let settings = &Settings { threads: settings.threads.div_ceil(first.len().max(1)), ..settings.clone() };
    let workers = Vec::from_iter(first.iter().map(|_| consultant.map(Consultant::colleague)));
    let jobs = first.into_iter().chain(reviews).take_while(|_| !signals.is_stopped()).enumerate();
    let work = |consultant: &mut Option<Consultant>, (index, mut review)| {
        Some((index, finish(&mut review, settings, consultant.as_mut(), progress).map(|()| review)))
    };

    let (mut finished, mut due) = (BTreeMap::new(), 0);
    let written = share_out(workers, jobs, work, |(index, review)| {
        finished.insert(index, review);
        while let Some(review) = finished.remove(&due) {
            due += 1;
            let outcome = match review {
                Ok(review) if review.progress().0 > 0 || !signals.is_stopped() => write(&review),
                Ok(_) => Ok(()),
                Err(error) => Err(anyhow::anyhow!("game {due}: {error}")),
            };
            if let Err(error) = outcome {
                signals.stop();
                return ControlFlow::Break(error);
            }
        }
        ControlFlow::Continue(())
    });
    written.break_value().or(fault).map_or(Ok(()), Err)
}

/// Takes a review to its end, or until the settings' signals are stopped.
pub fn finish(
    review: &mut Review,
    settings: &Settings,
    mut consultant: Option<&mut Consultant>,
    progress: impl Fn(Progress),
) -> Result<(), SearchError> {
    let (mut counted, mut goes_on) = (0, !settings.signals.is_stopped());
    while goes_on {
        goes_on = match consultant.as_deref_mut() {
            Some(consultant) => consultant.advance(review, settings)?,
            None => review.advance(settings),
        };
        let judged = review.progress().0.max(counted);
        progress(Progress::Judged(judged - counted));
        counted = judged;
    }
    Ok(())
}
