//! Playing a game: one of the library, which is taken out for the length of a request, or one [`saved`] in a file.

/// Evaluates an expression with a name bound to a freshly read [`OpenGame`] of either type.
macro_rules! with_open_game {
    ($app:expr, $owner:expr, $id:expr, $game:pat => $body:expr) => {{
        let stored = $app.library.get($owner, $id)?;
        riverrook_rules::with_game!(stored.record.kind(), G => {
            let $game = $crate::game::OpenGame::<G>::open($app, $owner, stored)?;
            $body
        })
    }};
}

mod casual;
mod invitation;
mod opponent;
mod save_file;
pub mod saved;
mod session;
mod state;

use std::time::Duration;

pub use casual::{Action, CasualGame};
pub use invitation::Invitation;
pub use opponent::{EngineMove, engine_move};
use riverrook_arena::{LiveGame, TimeControl};
use riverrook_library::{Owner, Stored};
use riverrook_rules::{Game, History, Notation, with_game};
pub use save_file::SaveFile;
use serde::{Deserialize, Serialize};
pub(crate) use session::Session;
pub use state::{GameState, MoveReport, Seat};

use crate::api::{ErrorCode, Failure, PositionSpec};
use crate::followers::Stopwatch;
use crate::outcome::Outcome;
use crate::player::Player;
use crate::{App, position};

const EVENT: &str = "Casual game";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct NewGame {
    /// Its `moves` become the game's first moves.
    pub position: Option<PositionSpec>,
    pub white: Player,
    pub black: Player,
    pub time_control: Option<TimeControl>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ActionRequest {
    /// The revision that the sender was looking at.
    pub revision: u64,
    pub action: Action,
}

pub fn state(app: &App, owner: &Owner, id: i64, notation: Option<Notation>) -> Result<GameState, Failure> {
    with_open_game!(app, owner, id, game => game.state(app, notation))
}

impl ActionRequest {
    pub fn apply(self, app: &App, owner: &Owner, id: i64, notation: Option<Notation>) -> Result<GameState, Failure> {
        with_open_game!(app, owner, id, game => game.act(app, self, notation))
    }
}

impl NewGame {
    pub fn start(self, app: &App, owner: &Owner, notation: Option<Notation>) -> Result<GameState, Failure> {
        let spec = self.position.unwrap_or_default();
        with_game!(spec.kind(), G => {
            let opening = spec.history::<G>(position::notation::<G>(notation)?, &app.limits)?;
            OpenGame::create(app, owner, opening, [self.white, self.black], self.time_control)?.state(app, notation)
        })
    }
}

#[derive(Debug)]
pub struct OpenGame<G> {
    owner: Owner,
    stored: Stored,
    /// `None` in an imported game.
    session: Option<Session>,
    game: CasualGame<G>,
}

impl<G: Game> OpenGame<G> {
    pub fn create(
        app: &App,
        owner: &Owner,
        opening: History<G>,
        players: [Player; 2],
        time_control: Option<TimeControl>,
    ) -> Result<Self, Failure> {
        let (session, [white, black]) = Session::begin(app, players, time_control, opening.start())?;
        let game = CasualGame { live: LiveGame::new(opening, [time_control; 2]), people: session.people() };
        let record = game.live.record(EVENT, [&white, &black])?;
        let stored = app.library.create(owner, record.into(), session.to_json())?;
        Ok(Self { owner: owner.clone(), stored, session: Some(session), game })
    }

    /// Takes up a stored game. A flag that has fallen since its last change ends it now.
    pub fn open(app: &App, owner: &Owner, stored: Stored) -> Result<Self, Failure> {
        let record = stored.record.clone().into_game::<G>().expect("the caller chose the type by the record");
        let session = stored.session.as_deref().map(Session::from_json).transpose()?;
        let mut live = LiveGame::resume(&record, [session.as_ref().and_then(|session| session.time_control); 2]);
        if let Some(ending) = session.as_ref().and_then(|session| session.outcome?.to_decision()) {
            live.end(ending);
        }
        let game = CasualGame { live, people: session.as_ref().map_or([false; 2], Session::people) };
        let mut open = Self { owner: owner.clone(), stored, session, game };
        match open.check_flag(app) {
            // Someone else has seen the flag too, or has moved just in time.
            Err(failure) if failure.code == ErrorCode::Stale => {
                Self::open(app, owner, app.library.get(owner, open.id())?)
            }
            checked => checked.map(|()| open),
        }
    }

    pub fn id(&self) -> i64 {
        self.stored.id
    }

    pub fn act(mut self, app: &App, request: ActionRequest, notation: Option<Notation>) -> Result<GameState, Failure> {
        let notation = position::notation::<G>(notation)?;
        let (seen, now) = (request.revision, self.stored.revision);
        if self.session.is_none() {
            return Err(Failure::new(
                ErrorCode::GameOver,
                "an imported game is not played on: start one from its moves",
            ));
        } else if seen != now {
            return Err(Failure::new(ErrorCode::Stale, format!("the game is at revision {now}, not {seen}")));
        }
        if self.is_on() && matches!(request.action, Action::Move { .. }) {
            app.limits.check_plies(self.game.live.history().moves().len() + 1)?;
        }
        let elapsed = self.stopwatch(app).elapsed;
        self.game.act(&request.action, notation, elapsed)?;
        self.save(app)?;
        Ok(self.state_in(app, notation))
    }

    fn is_on(&self) -> bool {
        self.session.is_some() && !self.game.is_over()
    }

    fn check_flag(&mut self, app: &App) -> Result<(), Failure> {
        if self.is_on() {
            let elapsed = self.stopwatch(app).elapsed;
            self.game.live.check_flag(elapsed);
            if self.game.is_over() {
                self.save(app)?;
            }
        }
        Ok(())
    }

    /// A person's time for the present move. Nobody is charged before the first move, and an engine only for its search.
    fn stopwatch(&self, app: &App) -> Stopwatch {
        let stopwatch = app.followers.stopwatch(self.stored.id, self.stored.revision);
        let is_timed = self.is_on() && !self.game.live.played().is_empty();
        Stopwatch {
            elapsed: if is_timed && self.game.is_person(self.game.turn()) { stopwatch.elapsed } else { Duration::ZERO },
            running: is_timed && stopwatch.running,
        }
    }

    /// Writes the game back, unless someone else has changed it, and tells its followers.
    fn save(&mut self, app: &App) -> Result<(), Failure> {
        let session = self.session.as_mut().expect("an imported game is never changed");
        session.outcome = self.game.live.ending().and_then(Outcome::of_decision);
        let record = self.game.record(EVENT, ["?"; 2], self.stored.record.tags())?;
        self.stored = app.library.update(&self.owner, &self.stored, record.into(), session.to_json())?;
        app.followers.announce_change(self.stored.id);
        Ok(())
    }
}

/// Which sides people played, by colour. In an imported game that is taken to be both.
pub fn people(stored: &Stored) -> Result<[bool; 2], Failure> {
    match &stored.session {
        Some(json) => Ok(Session::from_json(json)?.people()),
        None => Ok([true; 2]),
    }
}
