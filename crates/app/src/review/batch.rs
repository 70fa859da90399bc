//! Reviewing all the games of a search. What is done is in the library, so a second run goes on where the first ended.

use std::ops::ControlFlow;

use riverrook_coach::{Accuracy, Effort, Review, Settings};
use riverrook_engine::share_out;
use riverrook_library::{Error, Library, Owner, SavedReview, Stored, Studied};
use riverrook_rules::Color;
use serde::{Deserialize, Serialize};

use super::{Consultant, finish};
use crate::api::{ErrorCode, Failure};
use crate::library::GameQuery;
use crate::report::{games_played_here, player_of, side_of};
use crate::{App, Desk, Step, Task};

/// The games that are read at a time, and the most that an answer lists.
const CHUNK: usize = 1000;
/// A step must be able to end within a request's time.
const MOST_NODES_A_STEP: u64 = 1_000_000;

#[derive(Debug, Default, Deserialize, ts_rs::TS, utoipa::ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct BacklogRequest {
    pub search: GameQuery,
    /// Only the games that were played here against an engine.
    pub played_here: bool,
}

/// The games of a search that are still to be reviewed, or whose puzzles are still to be made.
#[derive(Debug, Default, Serialize, ts_rs::TS, utoipa::ToSchema)]
pub struct Backlog {
    /// All that match and have moves.
    pub games: u32,
    pub done: u32,
    /// The latest addition first. An answer lists 1,000 at most.
    pub waiting: Vec<i64>,
}

impl BacklogRequest {
    pub fn answer(&self, library: &Library, owner: &Owner) -> Result<Backlog, Failure> {
        let mut backlog = self.all(library, owner)?;
        backlog.waiting.truncate(CHUNK);
        Ok(backlog)
    }

    fn all(&self, library: &Library, owner: &Owner) -> Result<Backlog, Failure> {
        let search = &self.search;
        let ids =
            if self.played_here { games_played_here(library, owner, search)? } else { search.ids(library, owner)? };
        let mut backlog = Backlog::default();
        for chunk in ids.rchunks(CHUNK) {
            for game in library.studied(owner, chunk, player_of(search))?.iter().rev().filter(|game| game.plies > 0) {
                backlog.games += 1;
                if game.digest.is_some() && puzzle_sides(game, search).iter().all(|it| game.has_puzzles[it.index()]) {
                    backlog.done += 1;
                } else {
                    backlog.waiting.push(game.id);
                }
            }
        }
        Ok(backlog)
    }
}

/// The named player's side, or without a name all people's.
fn puzzle_sides(game: &Studied, search: &GameQuery) -> Vec<Color> {
    let is_wanted = |side| player_of(search).is_none() || side_of(game, search) == Some(side);
    Color::ALL.into_iter().filter(|&side| game.people[side.index()] && is_wanted(side)).collect()
}

#[derive(Debug, Default, Deserialize, ts_rs::TS, utoipa::ToSchema)]
#[serde(default, deny_unknown_fields)]
#[ts(optional_fields)]
pub struct StepRequest {
    /// Its `player` and `side` say whose mistakes become puzzles.
    pub search: GameQuery,
    /// For each position. The default is 50,000.
    pub nodes: Option<u64>,
}

/// How far one game's review has got.
#[derive(Clone, Copy, Debug, Serialize, ts_rs::TS, utoipa::ToSchema)]
pub struct StepAnswer {
    pub judged: usize,
    pub plies: usize,
    pub done: bool,
    /// The review was not complete before.
    pub searched: bool,
}

impl StepRequest {
    /// Reviews a few moves more of one game.
    pub fn task(self, app: &App, id: i64) -> Result<Task<StepAnswer>, Failure> {
        let effort = match self.nodes {
            None => Settings::default().effort,
            Some(nodes @ 1..=MOST_NODES_A_STEP) => Effort::Nodes(nodes),
            Some(_) => return Err(Failure::bad_request(format!("nodes must be from 1 to {MOST_NODES_A_STEP}"))),
        };
        let first = Step::library(move |app, owner| {
            let mut work = Work::open(&app.library, owner, id, &self.search)?;
            Ok(Step::search(move |Desk { app, signals, .. }| {
                // A core is left for whatever the user does meanwhile.
                let threads = app.limits.review_threads.saturating_sub(1).max(1);
                if let Some(review) = work.unfinished() {
                    review.advance(&Settings { effort, threads, signals: signals.clone(), ..Settings::default() });
                }
                Ok(Step::library(move |app, owner| Ok(Step::Done(work.save(&app.library, owner)?))))
            }))
        });
        Ok(Task::Waiting { bytes: 0, limit: Some(app.limits.search_time), first })
    }
}

/// A game with its review, as far as that has got.
pub(crate) fn resume(library: &Library, owner: &Owner, id: i64) -> Result<(Stored, Review), Error> {
    let stored = library.get(owner, id)?;
    let review = match library.review(owner, id)? {
        Some(saved) => Review::resume(stored.record.clone(), &saved),
        None => Review::new(stored.record.clone()),
    };
    Ok((stored, review))
}

/// One game's review, between being read and being saved.
struct Work {
    stored: Stored,
    review: Review,
    was_unfinished: bool,
    /// Whose mistakes become puzzles, and by colour whose have already.
    sides: Vec<Color>,
    had_puzzles: [bool; 2],
}

impl Work {
    fn open(library: &Library, owner: &Owner, id: i64, search: &GameQuery) -> Result<Self, Error> {
        let game = library.studied(owner, &[id], player_of(search))?.pop().ok_or(Error::NotFound(id))?;
        let (stored, review) = resume(library, owner, id)?;
        let ((judged, plies), sides) = (review.progress(), puzzle_sides(&game, search));
        Ok(Self { stored, review, was_unfinished: judged < plies, sides, had_puzzles: game.has_puzzles })
    }

    fn unfinished(&mut self) -> Option<&mut Review> {
        self.was_unfinished.then_some(&mut self.review)
    }

    fn save(self, library: &Library, owner: &Owner) -> Result<StepAnswer, Error> {
        let Self { stored, review, was_unfinished, sides, had_puzzles } = self;
        let digest = review.digest();
        let accuracy = digest.as_ref().map(|it| Accuracy { white: it.sides[0].accuracy, black: it.sides[1].accuracy });
        let saved = SavedReview { searches: review.save(), accuracy, puzzles: review.puzzles(&sides) };
        library.save_review(owner, &stored, &saved)?;
        if let Some(digest) = &digest {
            let has_puzzles = Color::ALL.map(|side| had_puzzles[side.index()] || sides.contains(&side));
            library.save_digest(owner, &stored, digest, has_puzzles)?;
        }
        let (judged, plies) = review.progress();
        Ok(StepAnswer { judged, plies, done: digest.is_some(), searched: was_unfinished })
    }
}

/// What a run over a search has done so far.
#[derive(Clone, Debug, Default, Serialize)]
pub struct BatchReport {
    /// All that match and have moves.
    pub games: u32,
    /// In this run.
    pub reviewed: u32,
    pub already_reviewed: u32,
    pub remaining: u32,
    /// Why games could not be reviewed. They count as remaining.
    pub warnings: Vec<String>,
}

/// Reviews a game on each of the settings' threads, until all are done or the signals are stopped.
pub fn review_search(
    library: &Library,
    owner: &Owner,
    search: &GameQuery,
    settings: &Settings,
    consultant: Option<&Consultant>,
    mut progress: impl FnMut(&BatchReport),
) -> Result<BatchReport, Failure> {
    let Backlog { games, done, waiting } =
        BacklogRequest { search: search.clone(), played_here: false }.all(library, owner)?;
    let mut report = BatchReport { games, already_reviewed: done, remaining: games - done, ..BatchReport::default() };
    progress(&report);
    // With fewer games than threads, the positions of each game are shared out too.
    let count = settings.threads.min(waiting.len()).max(1);
    let settings = &Settings { threads: settings.threads.div_ceil(count), ..settings.clone() };
    let workers = Vec::from_iter((0..count).map(|_| consultant.map(Consultant::colleague)));
    let jobs = waiting.into_iter().take_while(|_| !settings.signals.is_stopped());
    let work = |consultant: &mut Option<Consultant>, id| {
        let mut fault = None;
        let outcome = Work::open(library, owner, id, search).and_then(|mut work| {
            fault = work.unfinished().and_then(|review| finish(review, settings, consultant.as_mut(), drop).err());
            work.save(library, owner)
        });
        Some((outcome, fault.map(|why| Failure::new(ErrorCode::EngineFailed, format!("game {id}: {why}")))))
    };
    let ended = share_out(workers, jobs, work, |(outcome, fault)| {
        if let Some(fault) = fault {
            settings.signals.stop();
            return ControlFlow::Break(fault);
        }
        match outcome {
            Ok(StepAnswer { done: false, .. }) => {}
            Ok(StepAnswer { searched, .. }) => {
                *(if searched { &mut report.reviewed } else { &mut report.already_reviewed }) += 1;
                report.remaining -= 1;
            }
            Err(error @ (Error::NotFound(_) | Error::Unreadable { .. })) => report.warnings.push(error.to_string()),
            Err(error) => {
                settings.signals.stop();
                return ControlFlow::Break(error.into());
            }
        }
        progress(&report);
        ControlFlow::Continue(())
    });
    ended.break_value().map_or(Ok(report), Err)
}
