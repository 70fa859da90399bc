//! A game of the library, taken out for the length of one request.

mod actions;
pub mod results;
mod session;

use std::time::Duration;

use riverrook_arena::{LiveGame, Played};
use riverrook_library::{Owner, Stored};
use riverrook_records::GameResult;
use riverrook_rules::{Color, Game, History, Notation};

use crate::api::{self, Failure, GameState, MoveReport, Outcome, Player, Position, Reason, Seat, Unread};
use crate::tables::Stopwatch;
use crate::{App, millis};
use session::Session;

/// Evaluates an expression with a name bound to a freshly read [`OpenGame`] of either type.
#[macro_export]
macro_rules! with_open_game {
    ($app:expr, $owner:expr, $id:expr, $game:pat => $body:expr) => {{
        let stored = $app.library.get($owner, $id)?;
        riverrook_rules::with_game!(stored.record.kind(), G => {
            let $game = $crate::game::OpenGame::<G>::open($app, $owner, stored)?;
            $body
        })
    }};
}

#[derive(Debug)]
pub struct OpenGame<G> {
    owner: Owner,
    stored: Stored,
    /// `None` in an imported game.
    session: Option<Session>,
    live: LiveGame<G>,
}

impl<G: Game> OpenGame<G> {
    pub fn create(
        app: &App,
        owner: &Owner,
        opening: History<G>,
        players: [Player; 2],
        time_control: Option<api::TimeControl>,
    ) -> Result<Self, Failure> {
        let session = Session::new(players, time_control)?;
        let [white, black] = Color::ALL.map(|color| session.name(app, color, opening.start()));
        let live = LiveGame::new(opening, session.controls());
        let record = live.record(session::EVENT, [&white?, &black?])?;
        let stored = app.library.create(owner, record.into(), session.to_json())?;
        Ok(Self { owner: owner.clone(), stored, session: Some(session), live })
    }

    /// Takes up a stored game. A flag that has fallen since its last change ends it now.
    pub fn open(app: &App, owner: &Owner, stored: Stored) -> Result<Self, Failure> {
        let record = stored.record.clone().into_game::<G>().expect("the caller chose the type by the record");
        let session = stored.session.as_deref().map(Session::from_json).transpose()?;
        let mut live = LiveGame::resume(&record, session.as_ref().map_or([None; 2], Session::controls));
        if let Some(ending) = session.as_ref().and_then(Session::ending) {
            live.end(ending);
        }
        let mut game = Self { owner: owner.clone(), stored, session, live };
        if game.is_on() {
            game.live.check_flag(game.stopwatch(app).elapsed);
            if !game.is_on() {
                return match game.save(app) {
                    // Someone else has seen the flag too, or has moved just in time.
                    Err(failure) if failure.code == api::ErrorCode::Stale => {
                        Self::open(app, owner, app.library.get(owner, game.stored.id)?)
                    }
                    saved => saved.map(|()| game),
                };
            }
        }
        Ok(game)
    }

    pub fn id(&self) -> i64 {
        self.stored.id
    }

    fn turn(&self) -> Color {
        self.live.position().turn()
    }

    fn is_on(&self) -> bool {
        self.session.is_some() && self.live.ending().is_none()
    }

    fn is_person(&self, color: Color) -> bool {
        self.session.as_ref().is_some_and(|session| matches!(session.player(color), Player::Human { .. }))
    }

    /// A person's time for the present move. Nobody is charged before the first move, and an engine only for its search.
    fn stopwatch(&self, app: &App) -> Stopwatch {
        let stopwatch = app.tables.stopwatch(self.stored.id, self.stored.revision);
        let is_timed = self.is_on() && !self.live.played().is_empty();
        Stopwatch {
            elapsed: if is_timed && self.is_person(self.turn()) { stopwatch.elapsed } else { Duration::ZERO },
            running: is_timed && stopwatch.running,
        }
    }

    /// Writes the game back, unless someone else has changed it, and tells its followers.
    fn save(&mut self, app: &App) -> Result<(), Failure> {
        let session = self.session.as_mut().expect("an imported game is never changed");
        session.set_ending(self.live.ending());
        let mut record = self.live.record(session::EVENT, ["?"; 2])?;
        let old_tags = self.stored.record.tags().iter().filter(|&(name, _)| name != "Termination");
        old_tags.for_each(|(name, value)| record.tags.set(name, value));
        self.stored = app.library.update(&self.owner, &self.stored, record.into(), session.to_json())?;
        app.tables.announce_change(self.stored.id);
        Ok(())
    }

    pub fn state(&self, app: &App, notation: Option<Notation>) -> Result<GameState, Failure> {
        Ok(self.state_in(app, crate::position::notation::<G>(notation)?))
    }

    fn state_in(&self, app: &App, notation: Notation) -> GameState {
        let mut position = Position::new(self.live.history(), notation);
        position.outcome = self.outcome(position.outcome);
        if position.outcome.is_some() {
            position.legal.clear();
        }
        let given = position.moves.len() - self.live.played().len();
        let reports = std::iter::repeat_n(MoveReport::default(), given).chain(self.live.played().iter().map(report));
        let stopwatch = self.stopwatch(app);
        let [white, black] = Color::ALL.map(|color| {
            let elapsed = if color == self.turn() { stopwatch.elapsed } else { Duration::ZERO };
            let has_flagged = color == self.turn() && position.outcome.is_some_and(|end| end.reason == Reason::Timeout);
            let clock = self.live.clock(color).filter(|_| self.session.is_some()).map(|clock| clock.remaining());
            let elapsed = clock.filter(|_| has_flagged).unwrap_or(elapsed);
            Seat {
                name: self.stored.record.tags().player(color).unwrap_or_default().into(),
                player: self.session.as_ref().map(|session| session.player(color).clone()),
                spent: millis(self.live.thinking_time(color) + elapsed),
                remaining: clock.map(|remaining| millis(remaining.saturating_sub(elapsed))),
            }
        });
        GameState {
            id: self.stored.id,
            revision: self.stored.revision,
            white,
            black,
            time_control: self.session.as_ref().and_then(|session| session.time_control),
            running: stopwatch.running.then(|| self.turn()),
            position,
            reports: reports.collect(),
            unread: Unread::list(self.stored.record.unread()),
        }
    }

    /// The record's result, with the best reason known for it.
    fn outcome(&self, by_rules: Option<Outcome>) -> Option<Outcome> {
        let recorded = self.stored.record.result();
        match (&self.session, recorded) {
            (Some(session), _) => session.outcome.or(by_rules),
            (None, GameResult::Unfinished) => by_rules,
            (None, result) => {
                by_rules.filter(|end| end.result == result).or(Some(Outcome { result, reason: Reason::Recorded }))
            }
        }
    }
}

/// Which sides people played, by colour. In an imported game that is taken to be both.
pub fn people(stored: &Stored) -> Result<[bool; 2], Failure> {
    let session = stored.session.as_deref().map(Session::from_json).transpose()?;
    Ok(Color::ALL.map(|color| session.as_ref().is_none_or(|it| matches!(it.player(color), Player::Human { .. }))))
}

fn report(played: &Played) -> MoveReport {
    MoveReport { spent: millis(played.elapsed), score: played.score(), depth: played.thought.depth }
}
