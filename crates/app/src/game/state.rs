//! A game of the library as its followers see it.

use std::time::Duration;

use riverrook_arena::{Played, TimeControl};
use riverrook_engine::WhiteScore;
use riverrook_records::{GameResult, Unread};
use riverrook_rules::{Color, Game, Notation};
use serde::{Deserialize, Serialize};

use super::OpenGame;
use crate::api::{Failure, Position};
use crate::outcome::{Outcome, Reason};
use crate::player::Player;
use crate::{App, millis};

/// A game in the library, played here or imported.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS, utoipa::ToSchema)]
pub struct GameState {
    pub id: i64,
    /// Grows with every change. A request that names an older one is refused as `stale`.
    pub revision: u64,
    pub white: Seat,
    pub black: Seat,
    pub time_control: Option<TimeControl>,
    /// Whose time is running. Time runs from the first move on, while a socket follows the game.
    /// An engine is charged only for its search, from `go` to its move.
    pub running: Option<Color>,
    /// Its `outcome` includes resignation, agreement and time, and its `legal` is empty once the game is over.
    pub position: Position,
    /// One for each of `position.moves`.
    pub reports: Vec<MoveReport>,
    /// What could not be read of an imported game's text.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub unread: Option<Vec<Unread>>,
}

/// One side of a game. Times are in milliseconds, as of the moment of sending.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS, utoipa::ToSchema)]
pub struct Seat {
    /// Empty for a person who gave no name.
    pub name: String,
    /// `null` in an imported game, which takes no actions: start a new game from its moves.
    pub player: Option<Player>,
    /// Thinking time in all.
    pub spent: u64,
    /// `null` without a time control.
    pub remaining: Option<u64>,
}

/// How a move came about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ts_rs::TS, utoipa::ToSchema)]
pub struct MoveReport {
    /// Thinking time, in milliseconds.
    pub spent: u64,
    /// What the engine that played it thought.
    pub score: Option<WhiteScore>,
    pub depth: Option<u32>,
}

impl GameState {
    /// How long until the person whose clock is running has overstepped it.
    pub fn time_left(&self) -> Option<Duration> {
        let seat = self.running?.pick(&self.white, &self.black);
        if !seat.player.as_ref()?.is_person() {
            return None;
        }
        Some(Duration::from_millis(seat.remaining? + 1))
    }
}

impl<G: Game> OpenGame<G> {
    pub fn state(&self, app: &App, notation: Option<Notation>) -> Result<GameState, Failure> {
        Ok(self.state_in(app, crate::position::notation::<G>(notation)?))
    }

    pub(super) fn state_in(&self, app: &App, notation: Notation) -> GameState {
        let mut position = Position::new(self.game.live.history(), notation);
        position.outcome = self.outcome(position.outcome);
        if position.outcome.is_some() {
            position.legal.clear();
        }
        let given = position.moves.len() - self.game.live.played().len();
        let reports =
            std::iter::repeat_n(MoveReport::default(), given).chain(self.game.live.played().iter().map(report));
        let stopwatch = self.stopwatch(app);
        let [white, black] = Color::ALL.map(|color| {
            let elapsed = if color == self.game.turn() { stopwatch.elapsed } else { Duration::ZERO };
            let has_flagged =
                color == self.game.turn() && position.outcome.is_some_and(|end| end.reason == Reason::Timeout);
            let clock = self.game.live.clock(color).filter(|_| self.session.is_some()).map(|clock| clock.remaining());
            let elapsed = clock.filter(|_| has_flagged).unwrap_or(elapsed);
            Seat {
                name: self.stored.record.tags().player(color).unwrap_or_default().into(),
                player: self.session.as_ref().map(|session| session.player(color).clone()),
                spent: millis(self.game.live.thinking_time(color) + elapsed),
                remaining: clock.map(|remaining| millis(remaining.saturating_sub(elapsed))),
            }
        });
        GameState {
            id: self.stored.id,
            revision: self.stored.revision,
            white,
            black,
            time_control: self.session.as_ref().and_then(|session| session.time_control),
            running: stopwatch.running.then(|| self.game.turn()),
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

fn report(played: &Played) -> MoveReport {
    MoveReport { spent: millis(played.elapsed), score: played.score(), depth: played.thought.depth }
}
