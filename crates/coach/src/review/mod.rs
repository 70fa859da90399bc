//! A review in progress.

mod saved;
mod survey;

use riverrook_engine::EngineGame;
use riverrook_records::{AnyRecord, with_record};
use riverrook_rules::History;

use crate::analyst::{Analyst, Settings, look_at};
use crate::second_opinion::{SearchError, Searcher, SecondOpinion};
pub(crate) use survey::{Step, Survey, final_finding};

/// The positions that a review takes on at a time.
const BATCH: usize = 8;

/// A game, and what the engine has found in its main line so far.
#[derive(Clone, Debug)]
pub struct Review {
    pub(crate) record: AnyRecord,
    pub(crate) survey: Survey,
}

/// Reviews a game's main line to its end, or until the settings' signals are stopped.
pub fn review(record: &AnyRecord, settings: &Settings) -> Review {
    let mut review = Review::new(record.clone());
    while review.advance(settings) {}
    review
}

impl Review {
    /// A review that has not begun.
    pub fn new(record: AnyRecord) -> Self {
        Self { record, survey: Survey::default() }
    }

    pub fn record(&self) -> &AnyRecord {
        &self.record
    }

    /// Reviews a few moves more, and says whether to go on: not once it is done or stopped.
    pub fn advance(&mut self, settings: &Settings) -> bool {
        self.survey.keep_only(None);
        with_record!(&self.record, record => {
            let mut analysts = Vec::from_iter((0..analyst_count(settings)).map(|_| Analyst::new(settings)));
            advance(&mut self.survey, &record.history(), &mut analysts, settings)
        })
    }

    /// The same with another engine. A review is all one engine's, so what any other has found is dropped.
    #[doc(hidden)]
    pub fn advance_with(&mut self, other: &mut impl SecondOpinion, settings: &Settings) -> Result<bool, SearchError> {
        with_record!(&self.record, record => {
            let searchers = other.searchers(record.start(), analyst_count(settings))?;
            self.survey.keep_only(Some(searchers[0].name()));
            let mut analysts = Vec::from_iter(searchers.iter_mut().map(|it| Analyst::asking(it, settings)));
            let goes_on = advance(&mut self.survey, &record.history(), &mut analysts, settings);
            analysts.into_iter().find_map(|analyst| analyst.failure).map_or(Ok(goes_on), Err)
        })
    }

    /// The engine that made the searches, if it was not the coach's own.
    #[doc(hidden)]
    pub fn engine(&self) -> Option<&str> {
        self.survey.engine.as_deref()
    }

    /// The number of plies that have been judged, and of those in the game.
    pub fn progress(&self) -> (usize, usize) {
        with_record!(&self.record, record => progress(&self.survey, &record.history()))
    }
}

fn progress<G: EngineGame>(survey: &Survey, game: &History<G>) -> (usize, usize) {
    (survey.steps(game).len(), game.moves().len())
}

fn analyst_count(settings: &Settings) -> usize {
    settings.threads.clamp(1, BATCH)
}

fn advance<G: EngineGame>(
    survey: &mut Survey,
    game: &History<G>,
    analysts: &mut [Analyst<G>],
    settings: &Settings,
) -> bool {
    let positions = if game.moves().is_empty() { 0 } else { game.positions().len() };
    survey.skips_giveaways = false;
    let mut questions = survey.doubts(game);
    if questions.is_empty() {
        questions = survey.next_glances(BATCH, positions);
    }
    while !questions.is_empty() && !settings.signals.is_stopped() {
        let answers = look_at(analysts, game, &questions);
        if analysts.iter().any(|analyst| analyst.failure.is_some()) {
            return false;
        }
        for ((ply, look), answer) in questions.into_iter().zip(answers) {
            answer.into_iter().for_each(|found| survey.note(ply, look, found));
        }
        questions = survey.doubts(game);
    }
    !settings.signals.is_stopped() && survey.end() < positions
}
