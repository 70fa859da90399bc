//! A request that needs a search. It is checked at once, and can then wait for its turn.

use std::time::Duration;

use riverrook_engine::Signals;
use riverrook_library::Owner;
use riverrook_rules::{Game, History};

use crate::App;
use crate::api::Failure;
use crate::engines::Running;

/// What a search works with.
#[derive(Debug)]
pub struct Desk<'a> {
    pub app: &'a App,
    pub owner: &'a Owner,
    pub engines: &'a mut Running,
    pub signals: &'a Signals,
}

type Search<T> = Box<dyn FnOnce(Desk) -> Result<T, Failure> + Send>;

#[expect(missing_debug_implementations, reason = "it is a closure")]
pub enum Task<T> {
    /// No search was needed after all.
    Done(T),
    Waiting {
        /// The memory that it holds meanwhile.
        bytes: usize,
        /// When its signals are to be stopped.
        limit: Option<Duration>,
        search: Search<T>,
    },
}

impl<T> Task<T> {
    /// A `search` of the last position of `history`.
    pub(crate) fn new<G: Game>(
        history: History<G>,
        limit: Option<Duration>,
        search: impl FnOnce(History<G>, Desk) -> Result<T, Failure> + Send + 'static,
    ) -> Self {
        Self::Waiting { bytes: size_of_val(history.positions()), limit, search: Box::new(|desk| search(history, desk)) }
    }

    /// Runs the search on this thread, for a front end that has no queue.
    pub fn finish(self, app: &App, owner: &Owner, signals: &Signals) -> Result<T, Failure> {
        match self {
            Self::Done(answer) => Ok(answer),
            Self::Waiting { search, .. } => search(Desk { app, owner, engines: &mut Running::default(), signals }),
        }
    }

    pub(crate) fn map<U>(self, change: impl FnOnce(T) -> U + Send + 'static) -> Task<U>
    where
        T: 'static,
    {
        match self {
            Self::Done(answer) => Task::Done(change(answer)),
            Self::Waiting { bytes, limit, search } => {
                Task::Waiting { bytes, limit, search: Box::new(|desk| search(desk).map(change)) }
            }
        }
    }
}
