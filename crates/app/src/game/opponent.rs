//! An engine's move in a game of the library. Its search is a step of its own, so that it can wait for its turn.

use std::time::Duration;

use riverrook_arena::{PlayerSpec, Reply, Turn};
use riverrook_engine::{EngineGame, Signals};
use riverrook_rules::{Color, History};
use web_time::Instant;

use super::OpenGame;
use crate::api::{ErrorCode, Failure};
use crate::engines::Running;
use crate::{App, engines, millis};

/// An engine that is to move, and its position.
#[derive(Debug)]
pub struct EngineTurn<G> {
    /// The game's id, and the side.
    seat: (i64, Color),
    spec: PlayerSpec,
    turn: Turn<G>,
}

/// What an engine answered, and how long it took.
#[derive(Debug)]
pub struct EngineAnswer(Result<Reply, riverrook_arena::Failure>, Duration);

impl<G: EngineGame> EngineTurn<G> {
    pub fn history(&self) -> &History<G> {
        &self.turn.history
    }

    pub fn think(&self, running: &mut Running, signals: &Signals) -> Result<EngineAnswer, Failure> {
        let player = running.player(self.seat, &self.spec, self.history().start())?;
        let started = Instant::now();
        // A fault of the program's is no reason to end the user's game: its next turn starts it afresh.
        match player.think(&self.turn, signals, &mut |_| {}) {
            Err(fault) if fault.is_fault() => Err(engines::failed(fault)),
            answer => Ok(EngineAnswer(answer, Duration::from_millis(millis(started.elapsed())))),
        }
    }
}

impl<G: EngineGame> OpenGame<G> {
    /// The engine that is to move, unless the game is over or has moved on from `revision`.
    pub fn engine_turn(&self, app: &App, revision: u64) -> Result<Option<EngineTurn<G>>, Failure> {
        let (color, turn) = (self.game.turn(), self.game.live.turn());
        let Some(session) = self.session.as_ref().filter(|_| self.stored.revision == revision && self.is_on()) else {
            return Ok(None);
        };
        let Some(spec) = session.engine(app, color, turn.history.start())? else {
            return Err(Failure::new(ErrorCode::NotYourTurn, "a person is to move"));
        };
        app.limits.check_plies(self.game.live.history().moves().len() + 1)?;
        Ok(Some(EngineTurn { seat: (self.id(), color), spec, turn }))
    }

    pub fn accept(mut self, app: &App, EngineAnswer(answer, elapsed): EngineAnswer) -> Result<(), Failure> {
        self.game.live.accept(answer, elapsed);
        match self.save(app) {
            // Another tab's engine was quicker, or the move was taken back.
            Err(failure) if failure.code == ErrorCode::Stale => Ok(()),
            saved => saved,
        }
    }
}
