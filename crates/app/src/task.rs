//! A request that needs a search. It is checked at once, and can then wait for its turn.

use std::time::Duration;

use riverrook_engine::Signals;
use riverrook_library::Owner;
use riverrook_rules::{Game, History};

use crate::App;
use crate::api::Failure;
use crate::engines::Running;

/// What a search works with. It names no owner, and so cannot reach the library.
#[derive(Debug)]
pub struct Desk<'a> {
    pub app: &'a App,
    pub engines: &'a mut Running,
    pub signals: &'a Signals,
}

#[expect(missing_debug_implementations, reason = "it holds closures")]
pub enum Task<T> {
    /// No search was needed after all.
    Done(T),
    Waiting {
        /// The memory that it holds meanwhile.
        bytes: usize,
        /// When its signals are to be stopped.
        limit: Option<Duration>,
        first: Step<T>,
    },
}

type Next<T> = Result<Step<T>, Failure>;
type SearchStep<T> = Box<dyn FnOnce(Desk) -> Next<T> + Send>;
type LibraryStep<T> = Box<dyn FnOnce(&App, &Owner) -> Next<T> + Send>;

/// A task either searches or uses the library, but never both at once. In a browser one worker at a time can have the
/// library, and a move must not wait for another worker's search.
#[expect(missing_debug_implementations, reason = "it holds closures")]
pub enum Step<T> {
    Search(SearchStep<T>),
    Library(LibraryStep<T>),
    Done(T),
}

impl<T> Task<T> {
    /// A `search` of the last position of `history`.
    pub(crate) fn new<G: Game>(
        history: History<G>,
        limit: Option<Duration>,
        search: impl FnOnce(History<G>, Desk) -> Result<T, Failure> + Send + 'static,
    ) -> Self {
        Self::beginning_with(history, limit, |history, desk| search(history, desk).map(Step::Done))
    }

    /// The same, where a step may follow.
    pub(crate) fn beginning_with<G: Game>(
        history: History<G>,
        limit: Option<Duration>,
        search: impl FnOnce(History<G>, Desk) -> Next<T> + Send + 'static,
    ) -> Self {
        let bytes = size_of_val(history.positions());
        Self::Waiting { bytes, limit, first: Step::search(|desk| search(history, desk)) }
    }

    /// Runs the search on this thread, for a front end that has no queue.
    pub fn finish(self, app: &App, owner: &Owner, signals: &Signals) -> Result<T, Failure> {
        match self {
            Self::Done(answer) => Ok(answer),
            Self::Waiting { first, .. } => first.finish(Desk { app, engines: &mut Running::default(), signals }, owner),
        }
    }

    /// Passes the answer through `change`.
    pub(crate) fn then<U: 'static>(self, change: fn(T) -> Result<U, Failure>) -> Result<Task<U>, Failure>
    where
        T: 'static,
    {
        Ok(match self {
            Self::Done(answer) => Task::Done(change(answer)?),
            Self::Waiting { bytes, limit, first } => Task::Waiting { bytes, limit, first: first.then(change)? },
        })
    }
}

impl<T> Step<T> {
    pub(crate) fn search(work: impl FnOnce(Desk) -> Next<T> + Send + 'static) -> Self {
        Self::Search(Box::new(work))
    }

    pub(crate) fn library(work: impl FnOnce(&App, &Owner) -> Next<T> + Send + 'static) -> Self {
        Self::Library(Box::new(work))
    }

    /// Takes this step and all that follow.
    pub fn finish(mut self, Desk { app, engines, signals }: Desk, owner: &Owner) -> Result<T, Failure> {
        loop {
            self = match self {
                Self::Search(work) => work(Desk { app, engines, signals })?,
                Self::Library(work) => work(app, owner)?,
                Self::Done(answer) => return Ok(answer),
            };
        }
    }

    fn then<U: 'static>(self, change: fn(T) -> Result<U, Failure>) -> Next<U>
    where
        T: 'static,
    {
        Ok(match self {
            Self::Search(work) => Step::search(move |desk| work(desk)?.then(change)),
            Self::Library(work) => Step::library(move |app, owner| work(app, owner)?.then(change)),
            Self::Done(answer) => Step::Done(change(answer)?),
        })
    }
}
