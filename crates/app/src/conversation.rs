//! One client's socket: the game that it follows and the search that it waits for.
//!
//! A front end carries the messages, keeps the time, and runs whichever search is [wanted](Conversation::wanted).

use std::sync::Arc;

use riverrook_library::Owner;
use riverrook_rules::Notation;
use serde::{Deserialize, Serialize};
use web_time::Instant;

use crate::analysis::AnalysisRequest;
use crate::api::{ClientMessage, ErrorCode, Failure, ServerMessage, Tell};
use crate::followers::{Follower, Listener};
use crate::game::{self, EngineMove};
use crate::lab::ExperimentRequest;
use crate::matches::{MatchRequest, TournamentRequest};
use crate::{App, Task};

/// A message for the client, if there is one.
pub type Answer = Result<Option<ServerMessage>, Failure>;

#[derive(Debug, Default)]
pub struct Conversation {
    followed: Option<Followed>,
    wanted: Option<Search>,
    /// How many searches have been wanted.
    searches: u32,
}

#[derive(derive_more::Debug)]
struct Followed {
    id: i64,
    notation: Option<Notation>,
    #[debug(skip)]
    on_change: Arc<Listener>,
    /// `None` until the game has been found to be the client's own, since following starts its clock.
    follower: Option<Follower>,
    revision: u64,
    flag: Option<Instant>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Search {
    Move { id: i64, revision: u64 },
    Analysis(AnalysisRequest),
    Experiment(ExperimentRequest),
    Match(MatchRequest),
    Tournament(TournamentRequest),
}

#[expect(missing_debug_implementations, reason = "it holds a closure")]
pub enum Found {
    LastMessage(Box<ServerMessage>),
    Move(Option<EngineMove>),
}

impl Conversation {
    /// Takes a message, and says whether to [refresh](Self::refresh). So does `on_change`, whenever it is called.
    pub fn hear(&mut self, message: ClientMessage, on_change: &Arc<Listener>) -> Result<bool, Failure> {
        match message {
            ClientMessage::Follow { id, notation } => {
                let on_change = Arc::clone(on_change);
                self.followed =
                    id.map(|id| Followed { id, notation, on_change, follower: None, revision: 0, flag: None });
                self.wanted = None;
                return Ok(id.is_some());
            }
            ClientMessage::Go { revision } => {
                let followed =
                    self.followed.as_ref().ok_or_else(|| Failure::bad_request("follow a game before `go`"))?;
                if revision >= followed.revision && self.searched_revision() != Some(revision) {
                    self.want(Search::Move { id: followed.id, revision });
                }
            }
            ClientMessage::Analyse(request) => self.want(Search::Analysis(request)),
            ClientMessage::Experiment(request) => self.want(Search::Experiment(request)),
            ClientMessage::Match(request) => self.want(Search::Match(request)),
            ClientMessage::Tournament(request) => self.want(Search::Tournament(request)),
            ClientMessage::Stop {} => self.wanted = None,
        }
        Ok(false)
    }

    /// The search that should be running, with a number that tells it from every earlier one. Any other is to be stopped.
    pub fn wanted(&self) -> Option<(u32, &Search)> {
        self.wanted.as_ref().map(|search| (self.searches, search))
    }

    /// The search with this number has ended by itself.
    pub fn finished(&mut self, number: u32) {
        self.wanted.take_if(|_| number == self.searches);
    }

    pub fn followed(&self) -> Option<i64> {
        self.followed.as_ref().map(|followed| followed.id)
    }

    /// When the person to move runs out of time, which calls for a refresh.
    pub fn flag(&self) -> Option<Instant> {
        self.followed.as_ref()?.flag
    }

    /// Reads the followed game again, which also judges its clock.
    pub fn refresh(&mut self, app: &App, owner: &Owner) -> Answer {
        let Some(followed) = &mut self.followed else { return Ok(None) };
        if followed.follower.is_none() {
            if let Err(error) = app.library.revision(owner, followed.id) {
                self.followed = None;
                return Err(error.into());
            }
            followed.follower = Some(app.followers.follow(followed.id, Arc::clone(&followed.on_change)));
        }
        followed.flag = None;
        let state = game::state(app, owner, followed.id, followed.notation).inspect_err(|_| self.wanted = None)?;
        followed.revision = state.revision;
        followed.flag = state.time_left().map(|left| Instant::now() + left);
        if self.searched_revision().is_some_and(|revision| revision < state.revision) {
            self.wanted = None;
        }
        Ok(Some(ServerMessage::Game(Box::new(state))))
    }

    /// Gives a sign of life, or news of what another process has done to the followed game.
    pub fn check_in(&mut self, app: &App, owner: &Owner) -> Answer {
        if let Some(&Followed { id, revision, .. }) = self.followed.as_ref() {
            match app.library.revision(owner, id).map_err(Failure::from) {
                Ok(stored) if stored != revision => return self.refresh(app, owner),
                Err(failure) if failure.code != ErrorCode::NotFound => return Err(failure),
                _ => {}
            }
        }
        Ok(Some(ServerMessage::Heartbeat))
    }

    fn want(&mut self, search: Search) {
        self.wanted = Some(search);
        self.searches = self.searches.wrapping_add(1);
    }

    fn searched_revision(&self) -> Option<u64> {
        if let Some(Search::Move { revision, .. }) = self.wanted { Some(revision) } else { None }
    }
}

impl Search {
    /// A client can do without what it is offered, such as a depth or a score. It needs every row or game that is delivered.
    pub fn task(self, app: &App, owner: &Owner, offer: impl Tell, deliver: impl Tell) -> Result<Task<Found>, Failure> {
        let task = match self {
            Self::Move { id, revision } => {
                return game::engine_move(app, owner, id, revision)?.then(|found| Ok(Found::Move(found)));
            }
            Self::Analysis(request) => request.task(app, offer),
            Self::Experiment(request) => request.task(app, deliver),
            Self::Match(request) => request.task(app, offer),
            Self::Tournament(request) => request.task(app, deliver),
        };
        task?.then(|message| Ok(Found::LastMessage(Box::new(message))))
    }
}
